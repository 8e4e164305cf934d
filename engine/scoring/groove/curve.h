// The drift of the player's pulse through a silence, as a curve through the placed strokes.
#pragma once

#include "engine/scoring/groove/tracker.h"

// `heard` is what was played under the click before the passage; it shows how this player sways.
// `drifts` has room for every beat of the gap and the downbeat after it. False when memory runs
// out.
bool curve_fit(const GrooveModel *model, StrokeSpan heard, Passage passage, double *drifts);

// Between the beats, and beyond both ends. `beat` counts from the gap's start.
double curve_at(const double *drifts, int32_t beats, double beat);

// The same without what comes and goes within a bar or so. Under the click that counts as spread,
// so it has to in the silence too.
double curve_trend_at(const double *drifts, int32_t beats, double beat);
