// The player's own pulse, drawn through the notes that were struck. Private to this folder.
#pragma once

#include "engine/scoring/part/judgement.h"
#include "engine/scoring/performance.h"

// The notes that are written on one beat, as they were played.
typedef struct {
    double beat;
    double late_beats;         // their mean
    double pulse_beats, slope; // the pulse's lateness there, and its growth in each beat
    double expected_beats;     // the same lateness, from the other onsets alone
    int32_t leg;
    const Section *section;
} Onset;

typedef ARRAY(Onset) Onsets;

// Also gives each struck note its error. False when memory runs out.
bool own_pulse_draw(PartJudgement *judgement, const Performance *performance, Onsets *onsets);

// The pulse's lateness at a beat of a section, or at its end. NaN if nothing was played near it.
double own_pulse_at(const Onsets *onsets, const Section *section, double beat);
