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

Classic classic_score(const Target *target, const Numbers *taps_ms, double *beat_drift_ms) {
    const double beat_ms = target_beat_ms(target);
    const int32_t silent_start = target_silent_start(target);
    const int32_t total = target_total_beats(target);
    const size_t first = classic_first_tap(target, taps_ms);
    for (int32_t beat = 0; beat_drift_ms && beat < total; beat++) {
        beat_drift_ms[beat] = NAN;
    }

    Classic classic = {.tempo_bpm = mean_tempo_bpm(taps_ms, first),
                       .missed_beats = total - silent_start};
    double sum_ms = 0;
    int64_t previous_beat = -1;
    for (size_t i = first; i < taps_ms->count; i++) {
        const double since_first_ms = taps_ms->items[i] - taps_ms->items[first];
        const int64_t beat = nearest(since_first_ms / beat_ms);
        if (beat >= total) {
            break;
        }
        const double drift_ms = since_first_ms - (double)beat * beat_ms;
        const bool new_beat = beat != previous_beat;
        previous_beat = beat;
        if (beat_drift_ms && (new_beat || fabs(drift_ms) < fabs(beat_drift_ms[beat]))) {
            beat_drift_ms[beat] = drift_ms;
        }
        if (beat >= silent_start) {
            sum_ms += fabs(drift_ms);
            classic.silent_taps++;
            classic.missed_beats -= new_beat;
        }
    }

    const double miss_ms = MISS_BEATS * beat_ms;
    const int32_t judged = classic.silent_taps + classic.missed_beats;
    const bool enough = taps_ms->count - first >= 2 && judged > 0;
    classic.drift_ms = enough ? (sum_ms + classic.missed_beats * miss_ms) / judged : miss_ms;
    classic.score = score_of_error(classic.drift_ms / beat_ms);
    return classic;
}
