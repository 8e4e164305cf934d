#include "engine/games/salvo/audit.h"

#include "engine/base/statistics.h"

StrengthReport salvo_audit(Strength strength, int32_t size, uint64_t seed) {
    double shots[AUDIT_FLEETS];
    Moments moments = {0};
    Rng seeds = {seed};
    for (int game = 0; game < AUDIT_FLEETS; game++) {
        Rng rng = {rng_next(&seeds)};
        Duel duel = duel_start(size, &rng);
        const ShotMap *map = &duel.shot_maps[SIDE_PLAYER];
        while (duel.winner == SIDE_NONE) {
            duel.turn = SIDE_OPPONENT;
            duel_play(&duel, (Move){MOVE_SHOT, opponent_aim(strength, map, &rng)});
        }
        shots[game] = map->shots;
        moments_add(&moments, map->shots);
    }
    return (StrengthReport){moments.mean, median(shots, AUDIT_FLEETS)};
}
