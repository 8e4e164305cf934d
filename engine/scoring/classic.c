#include "engine/scoring/classic.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"
#include "engine/scoring/score.h"

// As shares of the player's beat.
#define STRAY_INTERVAL 0.65
#define MISSED_INTERVAL 1.55
#define WOBBLE 0.21         // short of a sixteenth
#define MOST_WOBBLES 0.15   // of the intervals; any more are syncopation
enum { BEATS_A_SLIP = 16 }; // for each stray or missed tap that is put up with

size_t classic_first_tap(const Target *target, const Numbers *taps_ms) {
    return array_count_below(taps_ms->items, taps_ms->count, sizeof(double), 0,
                             -target_beat_ms(target) / 2);
}

static double mean_tempo_bpm(const Numbers *taps_ms, size_t first, const Outages *outages) {
    double sum_ms = 0;
    size_t intervals = 0;
    for (size_t i = first + 1; i < taps_ms->count; i++) {
        const double interval_ms = taps_ms->items[i] - taps_ms->items[i - 1];
        if (interval_ms > 0 && !outages_touch(outages, taps_ms->items[i - 1], taps_ms->items[i])) {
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

    Classic classic = {.tempo_bpm = mean_tempo_bpm(taps_ms, first, outages)};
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

TapGame classic_game(const Target *target, const Numbers *taps_ms, const Outages *outages) {
    const double beat_ms = target_beat_ms(target);
    const int32_t total = target_total_beats(target);
    const size_t first = classic_first_tap(target, taps_ms);
    if (first == taps_ms->count) {
        return (TapGame){.fits = true};
    }
    double latest_ms = taps_ms->items[first];
    const bool lost_start = outages_touch(outages, -beat_ms / 2, latest_ms);
    const int64_t first_beat = nearest(fmin(latest_ms / beat_ms - 0.1, total));
    // The classic grid starts on the first tap, so whoever joins late has to go on that much
    // longer.
    const int64_t last_beat = total - 1 + (lost_start ? 0 : first_beat);
    int64_t beat = first_beat;
    TapGame game = {.fits = first_beat <= 1 || lost_start};
    double pace = 1; // the length of the player's recent beats
    int32_t wobbles = 0;
    Moments from_first_ms = {0};
    int64_t odd_beat = -MAX_BEATS_PER_BAR - 1;
    for (size_t i = first + 1; game.fits && i < taps_ms->count && beat < last_beat; i++) {
        const double beats = fmin((taps_ms->items[i] - latest_ms) / beat_ms / pace, total);
        const bool stray = beats < STRAY_INTERVAL;
        if ((stray || beats > MISSED_INTERVAL) &&
            !outages_touch(outages, latest_ms, taps_ms->items[i])) {
            // Two within a bar are a fill or a pattern, as is a rest of several beats. An odd first
            // tap would set the whole grid askew.
            game.fits = beat > odd_beat + target->metre.beats &&
                        (stray ? i > first + 1 : fabs(beats - 2) < 2 * WOBBLE);
            *(stray ? &game.strays : &game.misses) += 1;
            odd_beat = beat;
        }
        if (stray) {
            continue;
        }
        wobbles += fabs(remainder(beats, 1)) > WOBBLE;
        pace = fabs(beats - 1) < WOBBLE ? clamp(pace * (3 + beats) / 4, 0.7, 1.4) : pace;
        beat += nearest(beats);
        latest_ms = taps_ms->items[i];
        if (beat < target_silent_start(target)) {
            moments_add(&from_first_ms, remainder(latest_ms - taps_ms->items[first], beat_ms));
        }
    }
    game.first_ms = -from_first_ms.mean;
    game.fits = game.fits && wobbles <= MOST_WOBBLES * total &&
                (last_beat < total || beat >= last_beat) &&
                game.strays + game.misses <= fmax(1, total / (double)BEATS_A_SLIP);
    return game;
}
