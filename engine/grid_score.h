// Time-check scoring: every hit against the nearest step of the click's own subdivision.
#pragma once

#include "engine/performance.h"

typedef struct {
    int32_t score;
    double mean_error_ms, offset_ms; // NaN with no hits
    int32_t hits, missed;            // steps where every step is asked for, and otherwise beats
    int32_t gated;                   // hits outside the rhythm gate
} GridScore;

// `drift_ms` has a place for each scored beat, and gets the mean error of its hits.
GridScore grid_score(const Performance *performance, Numbers *drift_ms);
