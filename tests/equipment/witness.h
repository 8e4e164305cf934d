// Beside a DAW on a real server: it plays on every beat of a song, and notes where two clicks fall
// on the transport. It is two clients, so as not to close a loop in the graph.
#pragma once

#include "tests/support/program.h"

#include <jack/jack.h>

enum { RATE = 48000, MOST_ONSETS = 1024 };

// Tempos count quarter notes. The second holds from `change_quarters` on, if that is not 0.
typedef struct {
    int32_t bar_beats, beat_unit;
    double bpm, change_quarters, second_bpm;
} Song;

double song_frame(const Song *song, int32_t beat);

typedef struct {
    int64_t frames[MOST_ONSETS];
    _Atomic size_t count;
} Onsets;

typedef struct {
    Onsets ours, theirs; // at ears:ours and ears:theirs, while it rolled
    jack_client_t *client;
} Witness;

// Starts a server too. The notes come from pads:out.
Witness *witness_open(const Song *song);
int witness_close(void **state); // fits a teardown

void witness_connect(const char *from, const char *to); // once both are there
void witness_await(int64_t transport_frame);

// The farthest that any of our clicks from the `first` on lies from one of theirs.
int64_t witness_worst_frames(size_t first);
