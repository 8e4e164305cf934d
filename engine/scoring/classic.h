// The classic score: one tap a beat, against a grid that starts on the player's first tap.
#pragma once

#include "engine/base/array.h"
#include "engine/scoring/outage.h"
#include "engine/time/target.h"

typedef struct {
    int32_t score;
    double drift_ms;  // the mean, misses included
    double tempo_bpm; // NaN without an interval to measure
    int32_t silent_taps, missed_beats;
} Classic;

// `taps_ms` is in time order and counts from beat 0. Unless NULL, `beat_drift_ms` has room for the
// target's total beats and receives each one's signed drift, NaN where there was no tap.
// A beat that falls in one of the `outages`, which may be NULL, is no miss.
Classic classic_score(const Target *target, const Numbers *taps_ms, const Outages *outages,
                      double *beat_drift_ms);

// The index of the first tap that is not ignored as part of the count-in.
size_t classic_first_tap(const Target *target, const Numbers *taps_ms);

// How near the taps come to one on each beat. It goes by their intervals, so drift is no miss.
typedef struct {
    bool fits; // one on each beat from the first bar on, a stray or a missed one aside
    int32_t strays, misses;
    double first_ms; // the tap that the grid starts on, against the others under the click
} TapGame;

TapGame classic_game(const Target *target, const Numbers *taps_ms, const Outages *outages);
