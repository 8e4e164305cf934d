// Patterns written out, for the playing that the simulated player has no style for.
#pragma once

#include "tests/support/simulate.h"

enum { MOST_VOICES = 5 };

// A letter a step, repeated for as long as it takes: X loud, x normal, o ghost, . nothing.
typedef struct {
    Pad pad;
    const char *steps;
} Voice;

typedef struct {
    int32_t steps_per_beat;
    Voice voices[MOST_VOICES];
    double swing; // 0 for none
} Rhythm;

extern const Rhythm ROCK, KICK_AND_SNARE, FUNK, SHUFFLE, PIANO, TAPS;

// Strokes from one beat of the pattern up to another. The first of them lands on `at_beat`, and
// they go `pace` times as fast as the click, or with it for 0.
typedef struct {
    double from_beat, until_beat, at_beat, pace;
    double late_ms, scatter_ms;
} Passing;

// A round in which nothing has been played yet.
Simulation *rhythm_round(const Exercise *exercise);
void rhythm_play(Simulation *simulation, const Rhythm *rhythm, Passing passing);

// The whole round, in time and with a little scatter.
Simulation *rhythm_played(const Exercise *exercise, const Rhythm *rhythm);
