#include "engine/scoring/groove/backbeat.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"

#define NEAR 0.12       // to be on a tooth of a comb
#define LOUD_RATIO 0.65 // of the pad's loudest
enum { MOST_ACCENTS = 128, FEWEST_ACCENTS = 3 };

typedef struct {
    double at[MOST_ACCENTS];
    size_t count;
} Accents;

// Evenly spaced places, one of them at `phase`.
typedef struct {
    double period, phase;
} Comb;

static Accents accents_of(StrokeSpan strokes, Pad pad) {
    double loudest = 0;
    for (size_t i = 0; i < strokes.count; i++) {
        loudest = fmax(loudest, strokes.items[i].pad == pad ? strokes.items[i].velocity : 0);
    }
    Accents accents = {.count = 0};
    for (size_t i = 0; i < strokes.count && accents.count < MOST_ACCENTS; i++) {
        const Stroke *stroke = &strokes.items[i];
        if (stroke->pad == pad && !stroke->faint && stroke->velocity >= LOUD_RATIO * loudest) {
            accents.at[accents.count++] = stroke->at;
        }
    }
    return accents;
}

// The distances from the comb of the accents that lie on it.
static Moments on_comb(const Accents *accents, Comb comb) {
    Moments distances = {0};
    for (size_t i = 0; i < accents->count; i++) {
        const double distance = remainder(accents->at[i] - comb.phase, comb.period);
        if (fabs(distance) < NEAR) {
            moments_add(&distances, distance);
        }
    }
    return distances;
}

static double teeth_in(StrokeSpan strokes, double period) {
    return floor((strokes.items[strokes.count - 1].at - strokes.items[0].at) / period + 0.5);
}

// The phase of a comb that has an accent on most teeth, and `share` of all accents; else NaN.
static double fit_phase(StrokeSpan strokes, const Accents *accents, double period, double share) {
    Moments best = {0};
    double phase = NAN;
    for (size_t i = 0; i < accents->count; i++) {
        const Moments distances = on_comb(accents, (Comb){period, accents->at[i]});
        if (distances.count > best.count) {
            best = distances;
            phase = accents->at[i] + distances.mean;
        }
    }
    const double least = fmax(0.75 * teeth_in(strokes, period), share * (double)accents->count);
    return best.count >= fmax(FEWEST_ACCENTS, least) ? phase : NAN;
}

static double kicks_on(StrokeSpan strokes, Comb comb) {
    const Accents kicks = accents_of(strokes, PAD_KICK);
    return on_comb(&kicks, comb).count;
}

static bool has_kick_between(StrokeSpan strokes, Comb snare) {
    return kicks_on(strokes, (Comb){snare.period, snare.phase + snare.period / 2}) >=
           fmax(2, 0.4 * teeth_in(strokes, snare.period));
}

double backbeat_lateness(StrokeSpan strokes, bool or_pedal) {
    if (strokes.count == 0) {
        return NAN;
    }
    const Accents snares = accents_of(strokes, PAD_SNARE);
    double phase = fit_phase(strokes, &snares, 2, 0.6);
    // A kick that keeps to the click's one and three marks a syncopated snare, not a moved bar.
    const double between = kicks_on(strokes, (Comb){2, phase + 1}) / teeth_in(strokes, 2);
    const double with_click = kicks_on(strokes, (Comb){2, 0}) / teeth_in(strokes, 2);
    const Accents kicks = accents_of(strokes, PAD_KICK);
    const bool opens_between =
        kicks.count > 0 && fabs(remainder(kicks.at[0] - phase - 1, 2)) < NEAR;
    const bool syncopated = between < 0.75 && between < 1.5 * with_click && !opens_between &&
                            fabs(remainder(phase + 1, 2)) > NEAR;
    if (syncopated || !has_kick_between(strokes, (Comb){2, phase})) {
        const Accents pedals = accents_of(strokes, PAD_HI_HAT_PEDAL);
        const bool rides = or_pedal && accents_of(strokes, PAD_RIDE).count >= pedals.count;
        phase = rides ? fit_phase(strokes, &pedals, 2, 0.85) : NAN;
    }
    return 1 + remainder(phase, 2);
}

double backbeat_period(StrokeSpan strokes) {
    const Accents snares = accents_of(strokes, PAD_SNARE);
    if (snares.count <= FEWEST_ACCENTS) {
        return NAN;
    }
    double intervals[MOST_ACCENTS];
    for (size_t i = 1; i < snares.count; i++) {
        intervals[i - 1] = snares.at[i] - snares.at[i - 1];
    }
    const double usual = median(intervals, snares.count - 1);
    Moments periods = {0};
    for (size_t i = 0; i + 1 < snares.count; i++) {
        if (fabs(intervals[i] - usual) < 2 * NEAR) {
            moments_add(&periods, intervals[i]);
        }
    }
    const double period = moments_mean(&periods);
    // Any closer, and it is a sticking or a roll.
    const double phase = period > 1.1 ? fit_phase(strokes, &snares, period, 0.8) : NAN;
    return has_kick_between(strokes, (Comb){period, phase}) ? period : NAN;
}
