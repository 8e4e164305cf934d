// Whether a few bars under the click were played at a tempo of the player's own. Rock at three
// quarters of the tempo lies exactly on the click's triplets, so only its repeats give it away.
#pragma once

#include "engine/scoring/groove/stroke.h"

typedef struct {
    double share; // of the click's tempo; NaN where they were with it, or nothing repeats
    bool sure; // and otherwise it may as well be on the click's other side, at twice or half that
} OwnTempo;

OwnTempo own_tempo_of(StrokeSpan strokes, int32_t bar_beats, double beat_ms);
