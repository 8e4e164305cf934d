// A loose player floats ahead of the click and back over a few beats. That blurs their slots, and
// can carry a stroke nearer to the next slot than to its own, so it is measured first.
#pragma once

#include "engine/scoring/groove/stroke.h"

// Sets the sway of each stroke that teaches, about a mean of 0. Returns how many free figures that
// has cost, which any evidence gained by it has to pay for.
double sway_measure(Strokes *strokes);
