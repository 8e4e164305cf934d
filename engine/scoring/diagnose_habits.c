#include "engine/scoring/diagnosis.h"

// Smaller differences may be real, but no one would hear them.
#define AUDIBLE_LEAD_MS 6.0
#define AUDIBLE_STEP_MS 12.0
#define AUDIBLE_OFFSET_MS 20.0
#define SURE_OF_MANY 4.0 // standard errors, where many steps are each a chance to be misled
#define LEAST_PAD_SHARE 0.04
enum { ENOUGH_HITS = 8 };

// A habit is worth a word, but the score's own losses come first.
#define HABIT_WEIGHT 0.01

static bool differ(const Moments *one, const Moments *other, double least_ms, double errors) {
    return one->count >= ENOUGH_HITS && other->count >= ENOUGH_HITS &&
           fabs(one->mean - other->mean) >=
               fmax(least_ms, errors * hypot(moments_error(one), moments_error(other)));
}

// The two busy pads that sit furthest apart, if they are clearly apart.
static bool add_leader(const Breakdown *breakdown, Findings *findings) {
    const double least_hits = LEAST_PAD_SHARE * (double)breakdown->placings.count;
    Finding found = finding_of(FINDING_PAD_LEADS, 0);
    for (int early = 0; early < PAD_COUNT; early++) {
        const Moments *leader = &breakdown->pads[early].telling_ms;
        for (int late = 0; leader->count > least_hits && late < PAD_COUNT; late++) {
            const Moments *follower = &breakdown->pads[late].telling_ms;
            const double lead_ms = follower->mean - leader->mean;
            if (follower->count > least_hits && HABIT_WEIGHT * lead_ms > found.weight + 1e-9 &&
                differ(leader, follower, AUDIBLE_LEAD_MS, SURE_ERRORS)) {
                found.weight = HABIT_WEIGHT * lead_ms;
                found.pad = (Pad)early;
                found.other = (Pad)late;
                found.ms = -lead_ms;
            }
        }
    }
    return found.weight == 0 || findings_add(findings, found);
}

// The telling hits on some steps against all the others, each less its pad's own offset, so that a
// late snare is not taken for a late two and four.
static void compare_step(const Breakdown *breakdown, const StepTiming *step, bool every_beat,
                         Finding *worst) {
    Moments sides[2] = {0};
    for (size_t i = 0; i < breakdown->steps.count; i++) {
        const StepTiming *cell = &breakdown->steps.items[i];
        Moments own = cell->timing.telling_ms;
        own.mean -= breakdown->pads[cell->pad].telling_ms.mean;
        const bool on = cell->step.index == step->step.index && cell->step.of == step->step.of &&
                        (every_beat || cell->beat_in_bar == step->beat_in_bar);
        sides[on] = cell->all_pads ? sides[on] : moments_join(&sides[on], &own);
    }
    const double ms = sides[true].mean - sides[false].mean;
    const double weight = HABIT_WEIGHT * fabs(ms) * (every_beat ? 1 : 0.75);
    if (differ(&sides[true], &sides[false], AUDIBLE_STEP_MS, SURE_OF_MANY) &&
        weight > worst->weight) {
        worst->weight = weight;
        worst->ms = ms;
        worst->step = step->step;
        worst->beat = every_beat ? NAN : (double)step->beat_in_bar;
    }
}

static bool add_step(const Breakdown *breakdown, Findings *findings) {
    Finding worst = finding_of(FINDING_STEP, 0);
    for (size_t i = 0; i < breakdown->steps.count; i++) {
        const StepTiming *step = &breakdown->steps.items[i];
        if (step->all_pads && step->timing.telling_ms.count >= ENOUGH_HITS / 2.0) {
            compare_step(breakdown, step, false, &worst);
            if (step->step.index > 0) {
                compare_step(breakdown, step, true, &worst);
            }
        }
    }
    return worst.weight == 0 || findings_add(findings, worst);
}

// Only grid scoring charges for it.
static bool add_offset(Assessment *assessment) {
    const bool on_grid = assessment->scoring == SCORING_GRID;
    const GridScore *grid = &assessment->grid;
    Finding found = finding_of(FINDING_OFFSET, 0);
    found.ms = on_grid ? grid->offset_ms : assessment->groove.offset_ms;
    found.weight = on_grid ? points_of(found.ms, grid->step_ms) : HABIT_WEIGHT * fabs(found.ms) / 2;
    double hits = 0;
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        hits += assessment_breakdown(assessment)->pads[pad].click_ms.count;
    }
    const double error_ms = (on_grid ? grid->spread_ms : assessment->groove.spread_ms) / sqrt(hits);
    const bool matters = fabs(found.ms) >= AUDIBLE_OFFSET_MS ||
                         (on_grid && found.weight >= (1000 - LOCKED_IN_SCORE) * 0.75);
    return hits < ENOUGH_HITS || !matters || fabs(found.ms) < SURE_ERRORS * error_ms ||
           findings_get(&assessment->findings, FINDING_LATENCY) ||
           findings_add(&assessment->findings, found);
}

bool diagnose_habits(Assessment *assessment) {
    Findings *findings = &assessment->findings;
    // Where strokes were not aimed at the steps, their distances from them mean nothing.
    if (findings_get(findings, FINDING_OFF_GRID) || findings_get(findings, FINDING_NOT_FOLLOWED) ||
        findings_get(findings, FINDING_OFF_TEMPO) || findings_get(findings, FINDING_TURNED_ROUND)) {
        return true;
    }
    const Breakdown *breakdown = assessment_breakdown(assessment);
    return add_leader(breakdown, findings) && add_step(breakdown, findings) &&
           add_offset(assessment);
}
