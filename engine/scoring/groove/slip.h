// Finds where a player drops or adds a beat in a silence, and goes on from there. The pulse is as
// steady as ever, so only the pattern shows it.
#pragma once

#include "engine/scoring/groove/tracker.h"

typedef struct {
    double beat;  // where, by the player's own pulse
    double beats; // that were dropped; negative for those added
    bool sure;    // of which it was; a pattern of two beats looks the same either way
} Slip;

typedef ARRAY(Slip) Slips;

// Appends the slips of a passage that was followed with jumps allowed. `heard` is what came before
// it. False when memory runs out.
bool slips_find(const GrooveModel *model, StrokeSpan heard, Passage passage, Slips *slips);
