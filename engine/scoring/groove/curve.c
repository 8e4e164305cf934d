// How much of a wobble is the hand, how much the phrase and how much the pulse differs from player
// to player, and so does the way a tempo goes astray. So many accounts are tried, and their curves
// are averaged by how well each explains the strokes.
#include "engine/scoring/groove/curve.h"

#include "engine/scoring/groove/drift_model.h"

#define JOLT 0.04
#define CREEP_OVER_GAP 0.06
#define NEGLIGIBLE 5.0 // nats behind the best account
enum {
    TRIAL_KNOTS = 2000,
    TURNS = 7,
    TREND_BEATS = 3
}; // that many knots are enough to judge an account by

static const double MOTORS_MS[] = {0.2, 1, 3, 5, 7, 9, 12, 15, 19, 25, 33, 45};
static const double WANDERS[] = {0.001, 0.002, 0.004, 0.008, 0.016};

static const struct {
    double sway_ms, sway_beats, clock;
} UNRESTS[] = {
    {0, 1, 0},  {6, 2, 0},  {11, 1.5, 0},  {11, 4, 0},    {17, 1.5, 0}, {17, 4, 0},    {26, 1.5, 0},
    {26, 4, 0}, {40, 3, 0}, {0, 1, 0.005}, {0, 1, 0.011}, {0, 1, 0.02}, {0, 1, 0.032}, {0, 1, 0.05},
};

// The tempo jolts and holds; or it creeps, with or without a jolt; or it turns; or it wanders.
enum { SHAPES = 3 + TURNS + COUNT_OF(WANDERS), ACCOUNTS = SHAPES * COUNT_OF(UNRESTS) };

typedef ARRAY(Knot) Knots;

static bool add_beats(Knots *knots, int32_t *next_beat, double until) {
    for (; *next_beat <= until; ++*next_beat) {
        if (!ARRAY_PUSH(knots, (Knot){.position = *next_beat})) {
            return false;
        }
    }
    return true;
}

static bool lay_knots(const GrooveModel *model, StrokeSpan heard, Passage passage, Knots *knots) {
    int32_t next_beat = 0;
    for (size_t i = 0; i < heard.count + passage.strokes.count; i++) {
        Stroke stroke = i < heard.count ? heard.items[i] : passage.strokes.items[i - heard.count];
        if (i < heard.count) {
            layout_place_heard(&model->layout, &stroke);
        }
        const double position = layout_position(&model->layout, &stroke) - passage.gap->start_beat;
        if (stroke.stray || stroke.faint) {
            continue;
        }
        if (!add_beats(knots, &next_beat, fmin(position, passage.gap->beats)) ||
            ((!knots->count || ARRAY_LAST(knots)->position < position) &&
             !ARRAY_PUSH(knots, (Knot){.position = position}))) {
            return false;
        }
        Knot *knot = ARRAY_LAST(knots);
        if (knot->position == position) {
            knot->error += (groove_model_error(model, &stroke) - knot->error) / ++knot->strokes;
        }
    }
    return add_beats(knots, &next_beat, passage.gap->beats);
}

typedef struct {
    Knots knots;
    int32_t beats;
    double beat_ms;
    bool grooves;
    double motors[COUNT_OF(UNRESTS)];
    double fits[ACCOUNTS];
} Fitting;

// Each of the four kinds of shape is as likely as the others, and its variants share that.
static DriftModel drift_model_of(const Fitting *fitting, size_t account, double *log_prior) {
    const size_t unrest = account / SHAPES;
    const size_t shape = account % SHAPES;
    DriftModel model = {fitting->motors[unrest], UNRESTS[unrest].sway_ms / fitting->beat_ms,
                        UNRESTS[unrest].sway_beats, UNRESTS[unrest].clock, JOLT};
    double variants = 1;
    if (shape >= 3 + TURNS) {
        model.wander = WANDERS[shape - 3 - TURNS];
        variants = SHAPES - 3 - TURNS;
    } else if (shape >= 3) {
        model.turn_beat = (int32_t)((int64_t)(shape - 2) * fitting->beats / (TURNS + 1));
        variants = TURNS;
    } else if (shape >= 1) {
        model.creep = CREEP_OVER_GAP / fitting->beats;
        model.jolt = shape == 1 ? JOLT : JOLT / 10;
        variants = 2;
    }
    // A groove has phrases to sway with, and its subdivisions steady the clock. A lone tap on each
    // beat has neither. Either leaning gives way to a few beats of evidence.
    const double leaning =
        fitting->grooves ? 3 * (model.clock > 0) + 2 * (model.wander > 0) : 3 * (model.clock == 0);
    *log_prior = -log(variants) - leaning;
    return model;
}

static double trial(const Fitting *fitting, const DriftModel *model) {
    return drift_model_filter(model, fitting->knots.items,
                              fitting->knots.count < TRIAL_KNOTS ? fitting->knots.count
                                                                 : TRIAL_KNOTS);
}

// The hand's scatter hardly depends on the tempo's shape, so it is found once, under a supple one.
static void fit_motor(Fitting *fitting, size_t unrest) {
    double ignored = 0;
    DriftModel model = drift_model_of(fitting, unrest * SHAPES + SHAPES - 3, &ignored);
    double best = -INFINITY;
    for (size_t m = 0; m < COUNT_OF(MOTORS_MS); m++) {
        model.motor = MOTORS_MS[m] / fitting->beat_ms;
        const double fit = trial(fitting, &model);
        if (fit > best) {
            best = fit;
            fitting->motors[unrest] = model.motor;
        }
    }
}

static void average(const Fitting *fitting, double *drifts) {
    double best = -INFINITY;
    for (size_t a = 0; a < ACCOUNTS; a++) {
        best = fmax(best, fitting->fits[a]);
    }
    double total = 0;
    memset(drifts, 0, ((size_t)fitting->beats + 1) * sizeof *drifts);
    for (size_t a = 0; a < ACCOUNTS; a++) {
        if (fitting->fits[a] > best - NEGLIGIBLE) {
            double ignored = 0;
            const DriftModel model = drift_model_of(fitting, a, &ignored);
            const double weight = exp(fitting->fits[a] - best);
            drift_model_filter(&model, fitting->knots.items, fitting->knots.count);
            drift_model_smooth(&model, fitting->knots.items, fitting->knots.count, fitting->beats,
                               weight, drifts);
            total += weight;
        }
    }
    for (int32_t beat = 0; beat <= fitting->beats; beat++) {
        drifts[beat] /= total;
    }
}

bool curve_fit(const GrooveModel *model, StrokeSpan heard, Passage passage, double *drifts) {
    Fitting fitting = {.beats = passage.gap->beats,
                       .beat_ms = model->beat_ms,
                       .grooves = model->strokes_per_beat > 1.25};
    const bool ok = lay_knots(model, heard, passage, &fitting.knots);
    if (ok) {
        for (size_t a = 0; a < ACCOUNTS; a++) {
            if (a % SHAPES == 0) {
                fit_motor(&fitting, a / SHAPES);
            }
            const DriftModel account = drift_model_of(&fitting, a, &fitting.fits[a]);
            fitting.fits[a] += trial(&fitting, &account);
        }
        average(&fitting, drifts);
    }
    ARRAY_CLEANUP(&fitting.knots);
    return ok;
}

double curve_at(const double *drifts, int32_t beats, double beat) {
    const int32_t before = (int32_t)clamp(floor(beat), 0, beats - 1);
    return drifts[before] + (drifts[before + 1] - drifts[before]) * fmax(beat - before, 0);
}

double curve_trend_at(const double *drifts, int32_t beats, double beat) {
    const double reach = clamp(fmin(beat, beats - beat), 0, TREND_BEATS) / TREND_BEATS;
    double sum = 0;
    for (int32_t step = -TREND_BEATS; step <= TREND_BEATS; step++) {
        sum += curve_at(drifts, beats, beat + step * reach);
    }
    return sum / (2 * TREND_BEATS + 1);
}
