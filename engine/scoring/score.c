#include "engine/scoring/score.h"

#include "engine/base/maths.h"

const char *const SCORING_NAMES[SCORING_COUNT] = {"auto", "classic", "groove", "grid", "re-entry"};

int32_t score_of_error(double mean_error_beats) {
    // Binary fractions can leave an exact half just short, and halves round up.
    const double slack = 1e-9;
    return (int32_t)nearest(1000 * fmax(0, 1 - mean_error_beats / 0.25) + slack);
}

const char *score_verdict(int32_t score) {
    if (score >= LOCKED_IN_SCORE) {
        return "Locked in!";
    }
    if (score >= TIGHT_SCORE) {
        return "Tight.";
    }
    return score >= WOBBLY_SCORE ? "Wobbly." : "Lost the beat.";
}
