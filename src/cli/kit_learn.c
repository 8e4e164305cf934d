#include "src/cli/kit_learn.h"

#include "src/cli/console.h"
#include "src/formats/catalogue.h"
#include "src/formats/json.h"
#include "src/formats/kit_file.h"
#include "src/formats/text.h"

#include <ctype.h>

// A pause this long after the last stroke ends a pad's turn, so that all its zones can be played.
#define PAUSE_MS 1200.0

enum { POLL_MS = 20 };

typedef struct {
    Studio *studio;
    HitMonitor *monitor;
    Kit kit;
    int source; // the device being learnt; -1 until one is hit
    Hits hits;
} KitLearning;

typedef struct {
    uint8_t loudest[MIDI_NOTES]; // of each new note
    uint8_t peak;
    bool skip;
    double last_ms; // 0 until something is hit
} Turn;

static void hear(KitLearning *learning, Turn *turn, const Hit *hit) {
    if (hit->rejected == REJECT_CROSSTALK ||
        (learning->source >= 0 && hit->source != learning->source)) {
        return;
    }
    learning->source = hit->source;
    const Zone known = learning->kit.notes.zones[hit->note];
    if (known == ZONE_NONE) {
        turn->loudest[hit->note] =
            hit->velocity > turn->loudest[hit->note] ? hit->velocity : turn->loudest[hit->note];
        turn->peak = hit->velocity > turn->peak ? hit->velocity : turn->peak;
    }
    // Any other known note is let pass: closing the hi-hat, or a rim that sends the head's note.
    turn->skip = known == ZONE_KICK && turn->peak == 0;
    turn->last_ms = turn->peak || turn->skip ? hit->ms : 0;
}

static void keep(KitLearning *learning, const Turn *turn, Zone zone) {
    char notes[TEXT_SIZE] = "";
    for (int note = 0; note < MIDI_NOTES; note++) {
        // What was far softer than the rest came from a neighbour on the same rack.
        if (turn->loudest[note] > turn->peak / 3) {
            learning->kit.notes.zones[note] = (uint8_t)zone;
            snprintf(notes + strlen(notes), sizeof notes - strlen(notes), " %d", note);
        }
    }
    console_say(*notes ? "  note%s" : "  skipped%s", notes);
}

static bool learn_zone(KitLearning *learning, Zone zone, Fault *fault) {
    Turn turn = {0};
    console_say("Play the %s.", ZONES[zone].prompt);
    while (!turn.skip &&
           (turn.last_ms == 0 || learning->monitor->passed_ms < turn.last_ms + PAUSE_MS)) {
        const char key = console_wait(POLL_MS);
        if (console_stop_requested()) {
            return FAIL(fault, "interrupted, so no map was saved");
        }
        if (!live_look(learning->studio, fault) ||
            !(hit_monitor_hear(learning->monitor, learning->studio->now, &learning->hits) ||
              FAIL_MEMORY(fault))) {
            return false;
        }
        for (size_t i = 0; i < learning->hits.count; i++) {
            hear(learning, &turn, &learning->hits.items[i]);
        }
        turn.skip = turn.skip || key == ' ' || key == '\n';
    }
    keep(learning, &turn, zone);
    return true;
}

// A name that is safe for a file: "TD-17 MIDI 1" gives "my-td-17-midi-1".
static Name name_for(const char *device) {
    Name name = {"my-"};
    for (size_t length = strlen(name.text); *device && length + 1 < sizeof name.text; device++) {
        if (isalnum((unsigned char)*device)) {
            name.text[length++] = (char)tolower((unsigned char)*device);
        } else if (name.text[length - 1] != '-') {
            name.text[length++] = '-';
        }
    }
    return name;
}

static bool save(KitLearning *learning, const char *name, bool json, Fault *fault) {
    const InputStatus *input = &learning->studio->now->wiring.inputs[learning->source];
    const Name own_name = name_for(input->source.name);
    Kit *kit = &learning->kit;
    name = name ? name : own_name.text;
    snprintf(kit->about, sizeof kit->about, "Learnt from %.100s", input->source.name);
    // The list is split at commas, but any punctuation matches.
    char *devices = input->makes_sound ? kit->modules : kit->controllers;
    text_copy(devices, 150, input->source.name);
    for (char *mark = strpbrk(devices, ","); mark; mark = strpbrk(mark, ",")) {
        *mark = ' ';
    }
    // Learning a kit again keeps what was tuned by hand.
    kit->filters = input->source.kit.filters;
    memcpy(kit->left_out, input->source.kit.left_out, sizeof kit->left_out);

    Path path;
    PendingFile pending;
    if (!catalogue_user_path(CATALOGUE_KITS, name, &path, fault) ||
        !path_make_parents(path.text, fault) || !pending_file_open(&pending, path.text, fault)) {
        return false;
    }
    kit_write(kit, pending.file);
    if (!pending_file_close(&pending, true, fault)) {
        return false;
    }
    console_say("Saved %s. It is used for %s from now on, or with --kit %s.", path.text,
                input->source.name, name);
    return !json ||
           json_finish(json_pack("{so so}", "kit", json_name(name), "file", json_name(path.text)),
                       stdout, fault);
}

bool kit_learn(Studio *studio, HitMonitor *monitor, const char *name, bool json, Fault *fault) {
    KitLearning learning = {
        .studio = studio, .monitor = monitor, .kit = kit_blank(""), .source = -1};
    console_keys_begin();
    console_say("Play each pad a few times, then pause. For a pad that you lack, hit the kick or "
                "press space.");
    bool ok = true;
    for (int zone = ZONE_KICK; ok && zone < ZONE_LOW_KEYS; zone++) {
        ok = learn_zone(&learning, (Zone)zone, fault);
    }
    console_keys_end();
    ARRAY_CLEANUP(&learning.hits);
    return ok && (learning.source >= 0 ? save(&learning, name, json, fault)
                                       : FAIL(fault, "no pad was played, so no map was saved; "
                                                     "`tempolock ports` shows what is connected"));
}
