// The search behind part_match: a beam of readings, each with its own idea of the player's pulse.
// Private to this folder.
#pragma once

#include "engine/scoring/part/judgement.h"

// A hit that may be a note.
typedef struct {
    double beat;    // by the clock, and not by the part
    double beat_ms; // the length of a beat of that clock
    int32_t hit;
    Pad pad;
    uint8_t note;
    bool leads, trails; // it comes just before, or just after, another on its pad
    bool doubtful;      // a filter set it aside, so it costs nothing to pass over

    // What the search makes of it.
    int32_t paired; // the note; -1 for none
    bool wrong_pad;
    bool jumps; // it is the first after a slip, a restart or a pause
} Attack;

typedef ARRAY(Attack) Attacks;

typedef struct {
    const JudgedNotes *notes;
    int32_t bar_beats;
    double from_beat, until_beat;
    bool keys, free;
    bool one_floor_tom; // the part does not tell the third tom from the fourth
} SearchTerms;

#define GRACE_REACH_MS 110.0 // for each grace note, before its note

bool attack_fits(const SearchTerms *terms, const Attack *attack, const PartNote *note); // its pad

// Time and memory are linear in the attacks. False when memory runs out.
bool search_pairs(const SearchTerms *terms, Attacks *attacks);
