#include "engine/games/salvo/gunner.h"

#include "engine/base/maths.h"

static const Hit STROKES[] = {
    [ORDER_FIRE] = {.pad = PAD_SNARE, .note = 38},
    [ORDER_SONAR] = {.pad = PAD_TOM_1, .note = 50},
    [ORDER_MOVE] = {.pad = PAD_TOM_3, .note = 43},
};

// The pad and the cell for this phrase. A ship's move takes two.
static Order spell(const Battle *battle, Move move, Cell *cell) {
    *cell = move.cell;
    if (battle->lifted != NO_SHIP) {
        return move.kind != MOVE_SHIP || move.ship != battle->lifted ? ORDER_FIRE
               : move.down                                           ? ORDER_SONAR
                                                                     : ORDER_MOVE;
    }
    if (move.kind == MOVE_SHIP) {
        *cell = battle->duel.fleets[SIDE_PLAYER].ships[move.ship].bow;
        return ORDER_MOVE;
    }
    return move.kind == MOVE_SONAR ? ORDER_SONAR : ORDER_FIRE;
}

bool gunner_play(const Habits *habits, uint64_t seed, Battle *battle, Hits *hits) {
    Rng rng = {seed};
    Move move = {0};
    bool ok = true;
    while (ok && !battle_is_over(battle)) {
        const double end_ms = battle_ms(battle, 2, -0.5);
        if (battle->aiming && battle->lifted == NO_SHIP) {
            move = opponent_choose(STRENGTH_ADMIRAL, outlook_of(&battle->duel), &rng);
        }
        Cell cell = 0;
        Hit hit = STROKES[spell(battle, move, &cell)];
        hit.velocity = 100;
        hit.channel = 10;
        hit.choked_ms = INFINITY;
        hit.ms = battle_ms(battle, 0, -0.5);
        for (int32_t bar = 0; ok && bar < 2 && battle->aiming; bar++) {
            const int32_t step = bar ? cell / battle->rules.size : cell % battle->rules.size;
            hit.ms = clamp(battle_ms(battle, bar, step) + habits->lead_ms +
                               habits->motor_ms * rng_normal(&rng),
                           hit.ms + 1, end_ms - 1);
            battle_stroke(battle, &hit);
            ok = ARRAY_PUSH(hits, hit);
        }
        ok = ok && battle_advance(battle, end_ms);
    }
    return ok;
}
