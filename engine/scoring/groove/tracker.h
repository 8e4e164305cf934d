// Follows the player through a silence, deciding which slot of which beat each stroke was meant
// for.
#pragma once

#include "engine/scoring/groove/model.h"
#include "engine/scoring/groove/pulse.h"

// The strokes around one silence: a few beats under the click, then all that may belong to it.
typedef struct {
    const Section *gap;
    StrokeSpan strokes;
} Passage;

typedef struct {
    size_t used;           // strokes, until the player's own pulse had left the silence
    size_t silent;         // the first that was played after the click's last bar
    double log_likelihood; // of the strokes from `silent` to `used`, summed over all readings
    double lead_in_log_likelihood; // of those before
    bool wild; // the tempo went so far that the subdivision may have changed instead
} Track;

// Places the strokes that it uses, of which there is at least one. False when memory runs out.
bool tracker_follow(const GrooveModel *model, const TimingNoise *noise, Passage passage,
                    Track *track);
