#include "engine/salvo/audit.h"

#include "engine/statistics.h"

StrengthReport salvo_audit(Strength strength, int32_t size, uint64_t seed) {
    double shots[AUDIT_FLEETS];
    Moments moments = {0};
    Rng seeds = {seed};
    for (int game = 0; game < AUDIT_FLEETS; game++) {
        Rng rng = {rng_next(&seeds)};
        Duel duel = duel_start(size, &rng);
        const Chart *chart = &duel.charts[SIDE_PLAYER];
        while (duel.winner == SIDE_NONE) {
            duel.turn = SIDE_OPPONENT;
            duel_play(&duel, (Move){MOVE_SHOT, opponent_aim(strength, chart, &rng)});
        }
        shots[game] = chart->shots;
        moments_add(&moments, chart->shots);
    }
    return (StrengthReport){moments.mean, median(shots, AUDIT_FLEETS)};
}
