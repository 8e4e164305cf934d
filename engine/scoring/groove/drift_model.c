#include "engine/scoring/groove/drift_model.h"

#include "engine/scoring/groove/pulse.h"

#define CHORD_SHARE 0.5 // of a stroke's variance is common to all that is struck with it
#define CORRECTION 0.4  // how fast the click pulls the pulse back, per beat
#define TURN 0.05

typedef struct {
    double mean[STATES];
    double covariance[STATES][STATES];
} Belief;

// Moves one column of states on. `held` is what the click leaves of the drift.
static void move(double states[STATES], double beats, double held, double fade) {
    states[DRIFT] = held * states[DRIFT] + beats * (states[RATE] + beats / 2 * states[CREEP]);
    states[RATE] += beats * states[CREEP];
    states[SWAY] *= fade;
}

static double held_share(const DriftModel *model, double from, double beats) {
    return from < 0 && model->clock > 0 ? exp(-CORRECTION * beats) : 1;
}

static void predict(Belief *belief, const DriftModel *model, double from, double beats,
                    double fade) {
    double(*covariance)[STATES] = belief->covariance;
    if (from == 0) {
        covariance[RATE][RATE] += square(model->jolt);
        covariance[CREEP][CREEP] += square(model->creep);
    } else if (from == model->turn_beat) {
        covariance[RATE][RATE] += square(TURN);
    }
    const double held = held_share(model, from, beats);
    move(belief->mean, beats, held, fade);
    for (int i = 0; i < STATES; i++) {
        move(covariance[i], beats, held, fade);
    }
    for (int j = 0; j < STATES; j++) {
        double column[STATES] = {covariance[DRIFT][j], covariance[RATE][j], covariance[CREEP][j],
                                 covariance[SWAY][j]};
        move(column, beats, held, fade);
        for (int i = 0; i < STATES; i++) {
            covariance[i][j] = column[i];
        }
    }
    const Pulse noise = pulse_coast((Pulse){0}, beats, model->clock, from < 0 ? 0 : model->wander);
    covariance[DRIFT][DRIFT] += noise.drift_variance;
    covariance[DRIFT][RATE] += noise.covariance;
    covariance[RATE][DRIFT] += noise.covariance;
    covariance[RATE][RATE] += noise.rate_variance;
    covariance[SWAY][SWAY] += square(model->sway) * (1 - square(fade));
}

static double observe(Belief *belief, const DriftModel *model, Knot *knot) {
    double with_error[STATES];
    for (int i = 0; i < STATES; i++) {
        with_error[i] = belief->covariance[i][DRIFT] + belief->covariance[i][SWAY];
    }
    const Pulse expected = {.drift = belief->mean[DRIFT] + belief->mean[SWAY],
                            .drift_variance = fmax(0, with_error[DRIFT] + with_error[SWAY])};
    const Surprise surprise =
        pulse_surprise(&expected, knot->error,
                       square(model->motor) * (CHORD_SHARE + (1 - CHORD_SHARE) / knot->strokes));
    const double precision = 1 / (expected.drift_variance + surprise.variance);
    knot->pull = (knot->error - expected.drift) * precision;
    for (int i = 0; i < STATES; i++) {
        knot->gains[i] = with_error[i] * precision;
        belief->mean[i] += with_error[i] * knot->pull;
        for (int j = 0; j < STATES; j++) {
            belief->covariance[i][j] -= knot->gains[i] * with_error[j];
        }
    }
    return log(surprise.density);
}

double drift_model_filter(const DriftModel *model, Knot *knots, size_t count) {
    Belief belief = {0};
    // A few bars of swaying leave the player's usual offset uncertain by about one sway.
    belief.covariance[DRIFT][DRIFT] = square(model->clock) / (2 * CORRECTION) + square(model->sway);
    belief.covariance[SWAY][SWAY] = square(model->sway);
    double log_likelihood = 0;
    for (size_t i = 0; i < count; i++) {
        Knot *knot = &knots[i];
        if (i > 0) {
            const double beats = knot->position - knot[-1].position;
            knot->fade = model->sway > 0 ? exp(-beats / model->sway_beats) : 0;
            predict(&belief, model, knot[-1].position, beats, knot->fade);
        }
        knot->drift = belief.mean[DRIFT];
        memcpy(knot->drift_covariances, belief.covariance[DRIFT], sizeof knot->drift_covariances);
        log_likelihood += knot->strokes ? observe(&belief, model, knot) : 0;
    }
    return log_likelihood;
}

// The backward pass of Bryson and Frazier, which inverts nothing and so allows states that are
// fixed.
void drift_model_smooth(const DriftModel *model, const Knot *knots, size_t count, int32_t beats,
                        double weight, double *drifts) {
    double pulls[STATES] = {0}; // of all later strokes on each state
    for (size_t i = count; i-- > 0 && knots[i].position >= 0;) {
        const Knot *knot = &knots[i];
        double own = knot->strokes ? knot->pull : 0;
        for (int s = 0; knot->strokes && s < STATES; s++) {
            own -= knot->gains[s] * pulls[s];
        }
        pulls[DRIFT] += own;
        pulls[SWAY] += own;
        if (knot->position <= beats && knot->position == floor(knot->position)) {
            double drift = knot->drift;
            for (int s = 0; s < STATES; s++) {
                drift += knot->drift_covariances[s] * pulls[s];
            }
            drifts[(int32_t)knot->position] += weight * drift;
            // With a true clock, the pulse as the click stops is the usual offset itself, better
            // known now than from the click's bars alone. Drift counts from there.
            for (int32_t beat = 0; knot->position == 0 && model->clock == 0 && beat <= beats;
                 beat++) {
                drifts[beat] -= weight * drift;
            }
        }
        const double step = i > 0 ? knot->position - knot[-1].position : 0;
        pulls[CREEP] += step * (pulls[RATE] + step / 2 * pulls[DRIFT]);
        pulls[RATE] += step * pulls[DRIFT];
        pulls[SWAY] *= knot->fade;
    }
}
