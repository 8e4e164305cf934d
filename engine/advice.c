#include "engine/advice.h"

#include "engine/fault.h"

#include <stdarg.h>
#include <stdio.h>

// Smaller differences may be real, but no one would hear them.
#define AUDIBLE_TEMPO_PCT 0.3
#define AUDIBLE_LEAD_MS 6.0
#define AUDIBLE_OFFSET_MS 20.0
// A difference has to be this many standard errors before it is put into words.
#define SURE 3.0
enum { ENOUGH_HITS = 8 };

const char *doubt_reason(Doubt doubt) {
    static const char *const REASONS[DOUBT_COUNT] = {
        [DOUBT_NONE] = "",
        [DOUBT_NO_LESSON] = "Too little was played under the click to learn your groove from.",
        [DOUBT_SILENCE] = "Too little was played in the silence to follow.",
        [DOUBT_NO_PULSE] = "The playing in the silence had no steady pulse to follow.",
        [DOUBT_OFF_CLICK] = "The playing does not keep to the click at this tempo.",
    };
    return REASONS[doubt];
}

PRINTF_LIKE(2, 3) static void say(Advice *advice, const char *format, ...) {
    if (advice->count < COUNT_OF(advice->sentences)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(advice->sentences[advice->count++], sizeof *advice->sentences, format, arguments);
        va_end(arguments);
    }
}

// The first beat of the bar from which most of the drift came, if it had hardly begun before; else
// -1.
static int32_t turning_beat(const Groove *groove, const Gap *gap, int32_t bar_beats) {
    const double *drift_ms = groove->drift_ms.items + gap->start_beat;
    const double total_ms = gap->end_drift_ms - drift_ms[0];
    int32_t turning = -1;
    double most_lag = 0.2;
    for (int32_t beat = bar_beats; beat < gap->beats; beat += bar_beats) {
        const double share = (drift_ms[beat] - drift_ms[0]) / total_ms;
        const double lag = (double)beat / gap->beats - share;
        if (share < 0.25 && lag > most_lag) {
            most_lag = lag;
            turning = gap->start_beat + beat;
        }
    }
    return turning;
}

static void speak_of_one_gap(Advice *advice, const Groove *groove, const Schedule *schedule) {
    const Gap *gap = &groove->gaps.items[0];
    const double noise_ms = fmax(15, 1.5 * fmax(groove->silent_spread_ms, 0));
    double furthest_ms = 0;
    for (int32_t beat = gap->start_beat; beat < gap->start_beat + gap->beats; beat++) {
        furthest_ms = fabs(groove->drift_ms.items[beat]) > fabs(furthest_ms)
                          ? groove->drift_ms.items[beat]
                          : furthest_ms;
    }
    const char *verb = gap->tempo_error_pct > 0 ? "rushed" : "dragged";
    const double drifted_ms =
        fabs(gap->tempo_error_pct) / 100 * gap->beats * MS_PER_MINUTE / gap->bpm;
    if (fabs(furthest_ms) > 2 * fmax(noise_ms, fabs(gap->end_drift_ms))) {
        say(advice, "You drifted %.0f ms %s, then came back.", fabs(furthest_ms),
            furthest_ms < 0 ? "ahead" : "behind");
    } else if (drifted_ms > noise_ms &&
               (fabs(gap->tempo_error_pct) >= AUDIBLE_TEMPO_PCT || drifted_ms > 3 * noise_ms)) {
        const int32_t turning =
            turning_beat(groove, gap, schedule_section_at(schedule, gap->start_beat)->metre.beats);
        if (turning >= 0) {
            say(advice, "You %s %.1f%%, mostly from bar %d.", verb, fabs(gap->tempo_error_pct),
                schedule_bar_at(schedule, turning));
        } else {
            say(advice, "You %s %.1f%% through the silence.", verb, fabs(gap->tempo_error_pct));
        }
    } else if (fabs(gap->end_drift_ms) <= noise_ms && noise_ms < 50) {
        say(advice, "You held the tempo through the silence.");
    }
}

static void speak_of_several_gaps(Advice *advice, const Groove *groove) {
    Moments errors_pct = {0};
    for (size_t i = 0; i < groove->gaps.count; i++) {
        if (!isnan(groove->gaps.items[i].tempo_error_pct)) {
            moments_add(&errors_pct, groove->gaps.items[i].tempo_error_pct);
        }
    }
    const double standard_error = moments_deviation(&errors_pct) / sqrt(errors_pct.count);
    if (fabs(groove->tempo_error_pct) >= fmax(AUDIBLE_TEMPO_PCT, 2 * standard_error) &&
        errors_pct.count > 1) {
        say(advice, "You tend to %s in the gaps, by %.1f%%.",
            groove->tempo_error_pct > 0 ? "rush" : "drag", fabs(groove->tempo_error_pct));
    }
}

// A pad's hits under the click and in the silence, taken together.
static Moments all_hits(const PadTiming *timing) {
    const Moments *one = &timing->click;
    const Moments *other = &timing->silence;
    const double count = one->count + other->count;
    return (Moments){count,
                     count > 0 ? (one->count * one->mean + other->count * other->mean) / count : 0,
                     one->squares + other->squares};
}

static void find_leader(Advice *advice, const Groove *groove) {
    for (int early = 0; early < PAD_COUNT; early++) {
        const Moments leader = all_hits(&groove->pads[early]);
        for (int late = 0; leader.count >= ENOUGH_HITS && late < PAD_COUNT; late++) {
            const Moments follower = all_hits(&groove->pads[late]);
            const double lead_ms = follower.mean - leader.mean;
            if (follower.count >= ENOUGH_HITS &&
                lead_ms >= fmax(AUDIBLE_LEAD_MS, advice->lead_ms + 1e-6) &&
                lead_ms >= SURE * sqrt(square(moments_deviation(&leader)) / leader.count +
                                       square(moments_deviation(&follower)) / follower.count)) {
                advice->has_leader = true;
                advice->leader = (Pad)early;
                advice->follower = (Pad)late;
                advice->lead_ms = lead_ms;
            }
        }
    }
}

Advice advice_of(const Groove *groove, const Schedule *schedule) {
    Advice advice = {0};
    if (groove->doubt != DOUBT_NONE) {
        return advice;
    }
    if (groove->missed_beats > 0) {
        say(&advice, "You stopped or left the pulse for %d beats.", groove->missed_beats);
    } else if (groove->gaps.count == 1) {
        speak_of_one_gap(&advice, groove, schedule);
    } else if (groove->gaps.count > 1) {
        speak_of_several_gaps(&advice, groove);
    }

    find_leader(&advice, groove);
    if (advice.has_leader) {
        const PadName leader = pad_name(advice.leader);
        const PadName follower = pad_name(advice.follower);
        const bool plural = advice.leader == PAD_LOW_KEYS || advice.leader == PAD_HIGH_KEYS;
        say(&advice, "Your %s sit%s %.0f ms ahead of your %s.", leader.text, plural ? "" : "s",
            advice.lead_ms, follower.text);
    }
    double hits = 0;
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        hits += groove->pads[pad].click.count;
    }
    if (hits >= ENOUGH_HITS &&
        fabs(groove->offset_ms) >= fmax(AUDIBLE_OFFSET_MS, SURE * groove->spread_ms / sqrt(hits))) {
        say(&advice, "You play %.0f ms %s the click.", fabs(groove->offset_ms),
            groove->offset_ms < 0 ? "ahead of" : "behind");
    }
    return advice;
}
