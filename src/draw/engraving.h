// A bar of a drum part as it is written: note values, rests, tuplets and what shares a beam. Hands
// and feet are one voice, and no note or rest reaches past its group of beats.
#pragma once

#include "engine/parts/plan.h"

typedef struct {
    double beat;   // in the bar, unswung
    int32_t flags; // 1 for an eighth, 0 for a quarter, -1 for a half
    bool dotted;
    int32_t group;   // of beats, whose notes share a beam
    BeatNotes notes; // none for a rest
} Chord;

typedef struct {
    size_t first, last; // chords
    int32_t number;
} Tuplet;

enum { MOST_STEPS = 12, MOST_CHORDS = MAX_BEATS_PER_BAR * MOST_STEPS };

// One with no chords is a bar's rest.
typedef struct {
    Chord chords[MOST_CHORDS];
    Tuplet tuplets[2 * MAX_BEATS_PER_BAR];
    size_t chord_count, tuplet_count;
} Engraving;

// `bar` is the round's, from 0.
void engrave_bar(Engraving *engraving, const PartPlan *plan, int32_t bar);
