// The drift of the player's pulse through a silence, as a curve through the placed strokes.
#pragma once

#include "engine/groove/tracker.h"

// Each has room for every beat of the gap and the downbeat after it.
typedef struct {
    double *drifts;
    double *stiff; // bends with the tempo only: the yardstick for scatter
} Curves;

// `lesson` is what was played under the click before the passage; it shows how this player sways.
// False when memory runs out.
bool curve_fit(const Feel *feel, StrokeSpan lesson, Passage passage, Curves curves);

// Between the beats, and beyond both ends. `beat` counts from the gap's start.
double curve_at(const double *drifts, int32_t beats, double beat);
