// Time-check scoring: every hit against the nearest step of the click's own subdivision.
#pragma once

#include "engine/scoring/breakdown.h"
#include "engine/scoring/performance.h"

typedef struct {
    int32_t score;
    double mean_error_ms, offset_ms, spread_ms; // NaN with no hits
    double step_ms;                             // the mean length of a step; likewise
    int32_t hits, missed; // steps where every step is asked for, and otherwise beats
    int32_t between;      // hits nearer to the middle between two steps than to either
    int32_t gated;        // hits outside the rhythm gate
    Breakdown breakdown;
} GridScore;

// `drift_ms` has a place for each scored beat, and gets the mean error of its hits. False when
// memory runs out; clean up the breakdown either way.
bool grid_score(GridScore *grid, const Performance *performance, Numbers *drift_ms);
