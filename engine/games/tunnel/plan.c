#include "engine/games/tunnel/plan.h"

#include "engine/base/maths.h"

#define DEEPEST 0.9

const char *const THING_NAMES[THING_COUNT] = {
    "none",      "narrows", "boulder",   "cannon", "mine",  "shield", "ammo",
    "magnet",    "bomb",    "hourglass", "poison", "drain", "gold",   "falling-stalactite",
    "stalactite"};

static double growth_a_sector(const TunnelPlan *plan) {
    return log1p(plan->rise_pct / 100);
}

// A tempo that grows exponentially in time grows in a straight line in beats.
static double bpm_a_note(const TunnelPlan *plan) {
    return 60 * growth_a_sector(plan) / plan->sector_s / NOTES_PER_BEAT;
}

double plan_bpm_at(const TunnelPlan *plan, double note) {
    return plan->bpm + note * bpm_a_note(plan);
}

double plan_sector_at(const TunnelPlan *plan, double note) {
    return log(plan_bpm_at(plan, note) / plan->bpm) / growth_a_sector(plan);
}

int32_t plan_note_at(const TunnelPlan *plan, double sector) {
    return (int32_t)fmin(ceil(plan->bpm * expm1(sector * growth_a_sector(plan)) / bpm_a_note(plan)),
                         1e9);
}

static double density(const TunnelPlan *plan, Thing thing, double progress) {
    const double calm = plan->calm_pct / 100;
    if (thing_is_coin(thing)) {
        return thing == THING_GOLD && progress < calm ? plan->calm_coins_pct / 100 : 1;
    }
    const double climb = (progress - calm) / (1 - calm);
    return (climb < 0 ? plan->calm_density_pct
                      : plan->low_density_pct +
                            climb * (plan->high_density_pct - plan->low_density_pct)) /
           100;
}

double plan_rate(const TunnelPlan *plan, Thing thing, double sector) {
    const ThingPlan *own = &plan->things[thing];
    const double steps = floor(sector) - own->sector;
    const double early_steps = clamp(plan->late_sector - 1 - own->sector, 0, steps);
    return steps < 0 ? 0
                     : own->rate * pow(1 + own->growth_pct / 100, early_steps) *
                           pow(1 + own->late_growth_pct / 100, steps - early_steps) *
                           density(plan, thing, sector - floor(sector));
}

double plan_depth(const TunnelPlan *plan, Thing thing, double sector) {
    const ThingPlan *own = &plan->things[thing];
    return clamp((own->depth_pct + own->deepening_pct * (sector - own->sector)) / 100, 0, DEEPEST);
}

int32_t plan_shadow_notes(const TunnelPlan *plan, Thing thing, int32_t sector) {
    const ThingPlan *own = &plan->things[thing];
    return (int32_t)clamp(own->shadow_notes + own->lengthening_notes * (sector - own->sector), 1,
                          LONGEST_SHADOW_NOTES);
}
