#include "midi/rtmidi_input.h"

#include "midi/hush.h"

#include <errno.h>
#include <limits.h>
#include <rtmidi_c.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define SEQUENCER "/dev/snd/seq"

struct RtInput {
    RtMidiInPtr device;
    BackEnd back_end;
    Receiver receiver;
    atomic_bool open;
};

// RtMidi's `msg` points to freed memory, so the causes in this file are our own.
RtInput *rt_input_new(BackEnd back_end, Fault *fault) {
    if (back_end == BACK_END_ALSA && access(SEQUENCER, R_OK | W_OK) != 0) {
        return FAIL_NULL(fault, "there is no ALSA sequencer (" SEQUENCER ": %s)", strerror(errno));
    }
    RtInput *input = calloc(1, sizeof *input);
    if (!input) {
        return FAIL_MEMORY_NULL(fault);
    }
    input->back_end = back_end;
    const int saved = hush();
    // The API is always named: the default search gives up when ALSA throws.
    input->device =
        rtmidi_in_create(back_end == BACK_END_ALSA ? RTMIDI_API_LINUX_ALSA : RTMIDI_API_UNIX_JACK,
                         "tempolock-rtmidi", 64);
    unhush(saved);
    // Every call but free crashes on a wrapper with no `ptr`.
    if (!input->device || !input->device->ptr) {
        fault_set(fault, STATUS_FAILED, "RtMidi cannot use %s",
                  back_end == BACK_END_ALSA ? "the ALSA sequencer" : "JACK");
        rt_input_free(input);
        return NULL;
    }
    return input;
}

void rt_input_free(RtInput *input) {
    if (!input) {
        return;
    }
    const int saved = hush();
    // Free drops the callback's data before it stops the input, so the port has to close first. On
    // JACK, closing does not wait for a cycle that is under way.
    if (atomic_exchange(&input->open, false)) {
        rtmidi_close_port(input->device);
        if (input->back_end == BACK_END_JACK) {
            nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
        }
    }
    if (input->device) {
        rtmidi_in_free(input->device);
    }
    unhush(saved);
    free(input);
}

bool rt_input_list(RtInput *input, PortNames *names, Fault *fault) {
    const int saved = hush();
    const unsigned count = rtmidi_get_port_count(input->device);
    bool ok = count != UINT_MAX || FAIL(fault, "RtMidi cannot list its ports");
    names->count = 0;
    for (unsigned i = 0; ok && i < count; i++) {
        PortName name = {""};
        int size = sizeof name.text;
        rtmidi_get_port_name(input->device, i, name.text, &size);
        ok = ARRAY_PUSH(names, name) || FAIL_MEMORY(fault);
    }
    unhush(saved);
    return ok;
}

// RtMidi's own stamp is only the time since the message before, and loses time on JACK.
static void on_message(double delta_s, const unsigned char *bytes, size_t size, void *data) {
    (void)delta_s;
    const RtInput *input = data;
    MidiMessage message;
    if (input->open && midi_parse(bytes, size, &message)) {
        input->receiver.deliver(input->receiver.context, input->receiver.now_us(), message);
    }
}

bool rt_input_open(RtInput *input, const char *name, Receiver receiver, Fault *fault) {
    PortNames names = {0};
    bool ok = rt_input_list(input, &names, fault);
    unsigned index = 0;
    while (index < names.count && strcmp(names.items[index].text, name) != 0) {
        index++;
    }
    ok = ok && (index < names.count || FAIL(fault, "the MIDI device '%s' has gone", name));
    ARRAY_CLEANUP(&names);
    if (!ok) {
        return false;
    }
    input->receiver = receiver;
    input->open = true;
    input->device->ok = true; // RtMidi never sets it back
    const int saved = hush();
    rtmidi_in_set_callback(input->device, on_message, input);
    rtmidi_open_port(input->device, index, "in");
    unhush(saved);
    return input->device->ok ||
           FAIL(fault, "RtMidi cannot open '%s'; another program may hold it", name);
}
