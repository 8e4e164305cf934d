#include "midi/device_name.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define SOCKET " at usb-" // in a card's long name, which also has its maker in front

static void cut_at(char *name, const char *mark) {
    char *found = strstr(name, mark);
    if (found && found > name) {
        *found = '\0';
    }
}

// "TD-17 MIDI 1" is the first cable of the TD-17.
static void cut_cable(char *name) {
    size_t length = strlen(name);
    while (length && isdigit((unsigned char)name[length - 1])) {
        length--;
    }
    const size_t mark = strlen(" MIDI ");
    if (name[length] && length > mark &&
        (strncmp(name + length - mark, " MIDI ", mark) == 0 ||
         strncmp(name + length - mark, "-MIDI-", mark) == 0)) {
        name[length - mark] = '\0';
    }
}

DeviceName device_name_bare(const char *wrapped) {
    int hardware = 0; // the length of jackd's "in-hw-1-0-0-"
    sscanf(wrapped, "%*[inout]-hw-%*[0-9]-%*[0-9]-%*[0-9]-%n", &hardware);
    DeviceName name;
    snprintf(name.text, sizeof name.text, "%s", wrapped + hardware);
    cut_at(name.text, " (capture)");
    cut_at(name.text, " (playback)");
    cut_at(name.text, SOCKET);
    cut_cable(name.text);
    return name;
}

// Bridges turn spaces and brackets into hyphens.
static int folded(char letter) {
    const unsigned char byte = (unsigned char)letter;
    return isalnum(byte) || byte > 127 ? tolower(byte) : ' ';
}

static bool ends_with(const char *wrapped, const char *bare, const char *other_bare) {
    const size_t length = strlen(bare);
    const size_t wanted = strlen(other_bare);
    if (!wanted || wanted > length) {
        return false;
    }
    const char *tail = bare + length - wanted;
    for (size_t i = 0; i < wanted; i++) {
        if (folded(tail[i]) != folded(other_bare[i])) {
            return false;
        }
    }
    return tail == bare || (strstr(wrapped, SOCKET) && tail[-1] == ' ');
}

bool device_names_agree(const char *one, const char *other) {
    const DeviceName first = device_name_bare(one);
    const DeviceName second = device_name_bare(other);
    return ends_with(one, first.text, second.text) || ends_with(other, second.text, first.text);
}
