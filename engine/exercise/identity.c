#include "engine/exercise/identity.h"

#include "engine/base/rng.h"

static int64_t mix(int64_t identity, const double *figures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &(double){figures[i] + 0.0}, sizeof bits); // the sum makes -0 plain
        identity = (int64_t)(rng_next(&(Rng){(uint64_t)identity ^ bits}) >> 1);
    }
    return identity;
}

#define MIX(identity, ...)                                                                         \
    mix(identity, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

int64_t identity_of_schedule(const Schedule *schedule) {
    int64_t identity = 0;
    for (size_t i = 0; i < schedule->sections.count; i++) {
        const Section *it = &schedule->sections.items[i];
        if (it->kind == SECTION_COUNT_IN || it->kind == SECTION_RETURN) {
            continue;
        }
        identity = MIX(identity, it->kind, it->beats, it->metre.beats, it->metre.unit, it->bpm,
                       it->end_bpm, it->mute_pct, it->end_mute_pct, it->grid.subdivision,
                       it->grid.swing, it->grid.every_step, it->gate_ms);
        for (size_t beat = 0; beat < it->pattern.length; beat++) {
            for (size_t step = 0; step < it->pattern.beats[beat].steps; step++) {
                identity = MIX(identity, (double)step, it->pattern.beats[beat].levels[step]);
            }
        }
    }
    return identity;
}

int64_t identity_of_game(Scoring game, double bpm, const GameRules *rules) {
    const SalvoRules *salvo = &rules->salvo;
    const TunnelPlan *plan = &rules->tunnel;
    if (game == SCORING_SALVO) {
        return MIX(0, bpm, salvo->size, salvo->subdivision, salvo->strength, salvo->silent);
    }
    int64_t identity =
        MIX(0, bpm, plan->rise_pct, plan->sector_s, plan->corridor_pct, plan->tightening_pct,
            plan->late_sector, plan->calm_pct, plan->calm_density_pct, plan->calm_coins_pct,
            plan->low_density_pct, plan->high_density_pct);
    for (const ThingPlan *it = plan->things; it < plan->things + THING_COUNT; it++) {
        identity = MIX(identity, it->sector, it->rate, it->growth_pct, it->late_growth_pct,
                       it->floor_notes, it->depth_pct, it->deepening_pct, it->shadow_notes,
                       it->lengthening_notes);
    }
    return identity;
}

int64_t identity_of_drill(const Drill *drill) {
    if (scoring_is_game(drill->scoring)) {
        return identity_of_game(drill->scoring, drill->bpm, &drill->game);
    }
    Drill whole = *drill;
    const bool ranges = drill->high_bpm > drill->bpm || drill->drawn_from_bpm[0] > 0;
    const double low_bpm = drill->drawn_from_bpm[0] > 0 ? drill->drawn_from_bpm[0] : drill->bpm;
    whole.bpm = low_bpm;
    drill_bound(&whole);
    Schedule schedule = {0};
    int64_t identity = drill_unroll(&whole, &schedule) ? identity_of_schedule(&schedule) : 0;
    schedule_cleanup(&schedule);
    if (identity && ranges) {
        identity = MIX(identity,
                       drill->high_bpm > drill->bpm ? drill->high_bpm : drill->drawn_from_bpm[1]);
    }
    return identity && drill_is_adaptive(drill) ? MIX(identity, drill->hold_score) : identity;
}
