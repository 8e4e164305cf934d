// Whether the player has found the click at all: its tempo, its beat and its bar. A pattern that
// is wrong in one of these can still be perfectly even, so they are settled before anything else.
#pragma once

#include "engine/scoring/groove/own_tempo.h"

typedef struct {
    OwnTempo tempo;
    double turned_beats; // how late the backbeat lies, in halves of a beat; 0 if it is right
    int32_t turned_from_beat;
    double offset; // of the backbeat besides that; 0 if there is none
} Bearings;

// False when memory runs out.
bool bearings_find(Bearings *bearings, const Performance *performance, const Strokes *strokes);
