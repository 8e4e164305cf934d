#include "engine/classic.h"

#include "engine/maths.h"
#include "engine/score.h"

size_t classic_first_tap(const Target *target, const Numbers *taps_ms) {
    return array_count_below(taps_ms->items, taps_ms->count, sizeof(double), 0,
                             -target_beat_ms(target) / 2);
}

static double mean_tempo_bpm(const Numbers *taps_ms, size_t first) {
    double sum_ms = 0;
    size_t intervals = 0;
    for (size_t i = first + 1; i < taps_ms->count; i++) {
        const double interval_ms = taps_ms->items[i] - taps_ms->items[i - 1];
        if (interval_ms > 0) {
            sum_ms += interval_ms;
            intervals++;
        }
    }
    return intervals ? MS_PER_MINUTE * (double)intervals / sum_ms : NAN;
}

// The silent beats from `from` up to `until` that can have had no tap, on a grid from `zero_ms`.
static int32_t count_misses(const Target *target, const Outages *outages, double zero_ms,
                            int64_t from, int64_t until) {
    const double beat_ms = target_beat_ms(target);
    int32_t misses = 0;
    for (int64_t beat = from > target_silent_start(target) ? from : target_silent_start(target);
         beat < until; beat++) {
        const double ms = zero_ms + (double)beat * beat_ms;
        misses += !outages_touch(outages, ms - beat_ms / 2, ms + beat_ms / 2);
    }
    return misses;
}

// The grid starts on the first tap, unless an outage may have taken those before it.
static double grid_zero_ms(double first_ms, double beat_ms, const Outages *outages) {
    return outages_touch(outages, -beat_ms / 2, first_ms)
               ? first_ms - (double)nearest(first_ms / beat_ms) * beat_ms
               : first_ms;
}

Classic classic_score(const Target *target, const Numbers *taps_ms, const Outages *outages,
                      double *beat_drift_ms) {
    const double beat_ms = target_beat_ms(target);
    const int32_t silent_start = target_silent_start(target);
    const int32_t total = target_total_beats(target);
    const size_t first = classic_first_tap(target, taps_ms);
    for (int32_t beat = 0; beat_drift_ms && beat < total; beat++) {
        beat_drift_ms[beat] = NAN;
    }

    Classic classic = {.tempo_bpm = mean_tempo_bpm(taps_ms, first)};
    const double zero_ms =
        first < taps_ms->count ? grid_zero_ms(taps_ms->items[first], beat_ms, outages) : 0;
    double sum_ms = 0;
    int64_t previous_beat = -1;
    for (size_t i = first; i < taps_ms->count; i++) {
        const double since_first_ms = taps_ms->items[i] - zero_ms;
        const int64_t beat = nearest(since_first_ms / beat_ms);
        if (beat >= total) {
            break;
        }
        const double drift_ms = since_first_ms - (double)beat * beat_ms;
        const bool new_beat = beat != previous_beat;
        classic.missed_beats += count_misses(target, outages, zero_ms, previous_beat + 1, beat);
        previous_beat = beat;
        if (beat_drift_ms && (new_beat || fabs(drift_ms) < fabs(beat_drift_ms[beat]))) {
            beat_drift_ms[beat] = drift_ms;
        }
        if (beat >= silent_start) {
            sum_ms += fabs(drift_ms);
            classic.silent_taps++;
        }
    }
    classic.missed_beats += count_misses(target, outages, zero_ms, previous_beat + 1, total);

    const double miss_ms = MISS_BEATS * beat_ms;
    const int32_t judged = classic.silent_taps + classic.missed_beats;
    const bool enough = taps_ms->count - first >= 2 && judged > 0;
    classic.drift_ms = enough ? (sum_ms + classic.missed_beats * miss_ms) / judged : miss_ms;
    classic.score = score_of_error(classic.drift_ms / beat_ms);
    return classic;
}
