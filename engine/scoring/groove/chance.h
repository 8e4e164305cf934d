// How well strokes are explained with no pulse at all: the yardstick for `confident`.
#pragma once

#include "engine/scoring/groove/stroke.h"

// The log likelihood of the strokes from index `first` on, if each pad just struck at random
// intervals. It compares with a track's.
double chance_log_likelihood(StrokeSpan strokes, size_t first, double start_beat);

// Whether the strokes that teach keep to any division of the click's beat, beyond chance.
bool chance_rules_out(const Strokes *strokes);
