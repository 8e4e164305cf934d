// Measures the terms of latency on a rig.
#pragma once

#include "src/session/session.h"

typedef struct {
    Session *session;
    Core *core; // its rig's
    Listener listener;
    bool (*look)(void *context,
                 Fault *fault); // waits a moment and looks at the session; may give up
    void *context;
} Bench;

// Plays clicks into a cable from the output to in_l, and finds how long they take to come back.
bool measure_loop(const Bench *bench, double *round_trip_ms, Fault *fault);

// Listens to single strokes with the module's sound on in_l, and finds how long after its note each
// is heard, on arrival. `*input` gets the input that they came from.
bool measure_module(const Bench *bench, double *sound_after_note_ms, uint8_t *input, Fault *fault);

// Plays a click to tap along with, and finds the player's offset under the present latencies.
bool measure_taps(const Bench *bench, double *offset_ms, uint8_t *input, Fault *fault);

enum { MODULE_STROKES = 8 };
