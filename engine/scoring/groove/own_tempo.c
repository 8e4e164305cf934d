#include "engine/scoring/groove/own_tempo.h"

#include "engine/base/maths.h"
#include "engine/scoring/groove/backbeat.h"

#define NEAR_MS 40.0
#define REPEATS 0.85 // the likeness of a pattern to its own repeat
#define UNLIKE 0.7
#define SHORTEST_TAP 0.7
#define LONGEST_TAP 1.6
#define SURE_OCTAVES 0.36
#define LAG_STEP 0.02
#define LEAST_SHARE_OFF 0.025 // a loose player may slide this much for a few bars, and recover
enum { FEWEST_STROKES = 4, MOST_STROKES = 1024 };

static double span_of(StrokeSpan strokes) {
    return strokes.items[strokes.count - 1].at - strokes.items[0].at;
}

typedef struct {
    double share; // of the strokes that come again, with each pad counting the same
    double lag;   // as measured between those
} Likeness;

static Likeness likeness_at(StrokeSpan strokes, double lag, double near) {
    double asked[MAX_VOICES] = {0};
    double found[MAX_VOICES] = {0};
    double lags = 0;
    const Stroke *end = strokes.items + strokes.count;
    const Stroke *later = strokes.items;
    for (const Stroke *stroke = strokes.items; stroke->at + lag - near < end[-1].at; stroke++) {
        while (later->at < stroke->at + lag - near) {
            later++;
        }
        const Stroke *match = later;
        while (match < end && match->voice != stroke->voice &&
               match->at < stroke->at + lag + near) {
            match++;
        }
        const bool repeats = match < end && match->at < stroke->at + lag + near;
        asked[stroke->voice]++;
        found[stroke->voice] += repeats;
        lags += repeats ? match->at - stroke->at : 0;
    }
    double shares = 0;
    double voices = 0;
    double pairs = 0;
    for (int v = 0; v < MAX_VOICES; v++) {
        shares += asked[v] >= 2 ? found[v] / asked[v] : 0;
        voices += asked[v] >= 2;
        pairs += found[v];
    }
    return (Likeness){pairs >= FEWEST_STROKES && voices > 0 ? shares / voices : 0,
                      lags / fmax(pairs, 1)};
}

// The shortest distance at which the pattern comes again; NaN if it does not.
static double shortest_repeat(StrokeSpan strokes, double near, double longest) {
    for (int step = (int)(0.3 / LAG_STEP); step * LAG_STEP < longest; step++) {
        const Likeness likeness = likeness_at(strokes, step * LAG_STEP, near);
        if (likeness.share >= REPEATS) {
            return likeness_at(strokes, likeness.lag, 1.5 * near).lag;
        }
    }
    return NAN;
}

typedef struct {
    double beats_played; // the share of the click's beats that have a stroke
    double on_eighths;   // the share of strokes that lie on its eighths
    double chords;
} Fit;

static Fit fit_to_click(StrokeSpan strokes, double near) {
    Fit fit = {0};
    double latest_beat = -INFINITY;
    for (size_t i = 0; i < strokes.count; i++) {
        const double at = strokes.items[i].at;
        fit.chords += strokes.items[i].share;
        fit.on_eighths += (fabs(remainder(at, 0.5)) < near) / (double)strokes.count;
        if (fabs(remainder(at, 1)) < near && round(at) > latest_beat) {
            latest_beat = round(at);
            fit.beats_played += 1 / ceil(span_of(strokes));
        }
    }
    return fit;
}

// What the tempo is if `length` is meant for `beats`, or for twice or half that.
static double nearest_share(double beats, double length) {
    return exp2(remainder(log2(beats / length), 1));
}

static bool is_in_time(double length, int32_t bar_beats) {
    return fabs(nearest_share(1, length) - 1) < LEAST_SHARE_OFF ||
           fabs(nearest_share(bar_beats, length) - 1) < LEAST_SHARE_OFF ||
           (bar_beats % 3 == 0 && fabs(nearest_share(3, length) - 1) < LEAST_SHARE_OFF);
}

static OwnTempo guess(double beats, double length) {
    const double share = nearest_share(beats, length);
    return (OwnTempo){share, fabs(log2(share)) < SURE_OCTAVES};
}

OwnTempo own_tempo_of(StrokeSpan strokes, int32_t bar_beats, double beat_ms) {
    const OwnTempo with_click = {NAN};
    if (strokes.count <= FEWEST_STROKES || strokes.count > MOST_STROKES) {
        return with_click;
    }
    const double period = backbeat_period(strokes);
    if (!isnan(period)) {
        return is_in_time(period, bar_beats)        ? with_click
               : bar_beats % 2 == 0 && period < 3.5 ? (OwnTempo){2 / period, true}
                                                    : guess(bar_beats, period);
    }
    const double near = clamp(NEAR_MS / beat_ms, 0.05, 0.12);
    const double repeat = shortest_repeat(strokes, near, fmin(span_of(strokes) / 2, 2 * bar_beats));
    const Fit fit = fit_to_click(strokes, near);
    // Groups of three or five over an even run cross the bar on purpose, and keep to the beat.
    if (isnan(repeat) || is_in_time(repeat, bar_beats) || fit.beats_played > UNLIKE ||
        (fit.on_eighths > REPEATS && fabs(remainder(repeat, 1)) < near)) {
        return with_click;
    }
    const double by_bar = likeness_at(strokes, bar_beats, near).share;
    const double by_repeat =
        fmin(likeness_at(strokes, repeat, near).share,
             3 * repeat < span_of(strokes) ? likeness_at(strokes, 2 * repeat, near).share : 1);
    if (by_repeat < fmax(by_bar, likeness_at(strokes, 2 * bar_beats, near).share) - 0.05) {
        return with_click;
    }
    // Plain taps at three or five to the bar fall in with it, but no one means them so.
    if (repeat > SHORTEST_TAP && repeat < LONGEST_TAP &&
        fit.chords < 1.3 * span_of(strokes) / repeat) {
        return (OwnTempo){1 / repeat, true};
    }
    return by_bar > UNLIKE ? with_click : guess(repeat < LONGEST_TAP ? 1 : bar_beats, repeat);
}
