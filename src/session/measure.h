// Measures the terms of latency on a rig, and stores them.
#pragma once

#include "src/jack/rig.h"

// Waits a few milliseconds, and returns false to give up.
typedef bool (*Waiter)(void);

// Plays clicks into a cable from the output to in_l, and finds how long they take to come back.
bool measure_loop(Rig *rig, Waiter wait, double *round_trip_ms, Fault *fault);

// Listens to single strokes with the module's sound on in_l, and finds how long after its note each
// is heard, on arrival. `*input` gets the input that they came from.
bool measure_module(Rig *rig, Waiter wait, double *sound_after_note_ms, uint8_t *input,
                    Fault *fault);

// Plays a click to tap along with, and finds the player's offset under the present latencies.
bool measure_taps(Rig *rig, Waiter wait, double *offset_ms, uint8_t *input, Fault *fault);

enum { MODULE_STROKES = 8 };
