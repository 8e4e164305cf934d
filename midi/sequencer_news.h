// ALSA's announcements of ports that come and go. RtMidi passes none on, and a device that is
// plugged in again between two of its lists looks as if it had never left.
#pragma once

#include <stdbool.h>

enum {
    FIRST_ALSA_PROGRAM = 128, // lower client numbers belong to the kernel's drivers
    SEQUENCER_CLIENTS = 256,
};

typedef struct {
    bool any;
    bool arrived;                 // some device
    bool left[SEQUENCER_CLIENTS]; // a port of that client
} SequencerNews;

typedef struct SequencerWatch SequencerWatch;

SequencerWatch *sequencer_watch_new(void); // NULL where there is no sequencer
void sequencer_watch_free(SequencerWatch *watch);

// Adds what has been announced since the last call. It never waits. `watch` may be NULL.
void sequencer_watch_read(SequencerWatch *watch, SequencerNews *news);
