#include "engine/games/salvo/battle.h"

#include "engine/base/maths.h"

int32_t salvo_bar_beats(const SalvoRules *rules) {
    return (rules->size + rules->subdivision - 1) / rules->subdivision;
}

// The feet are left free to keep time, and the crash to stop the game.
Order order_of(Pad pad) {
    switch (pad) {
    case PAD_KICK:
    case PAD_HI_HAT_PEDAL:
    case PAD_CRASH:
    case PAD_CRASH_2:
        return ORDER_NONE;
    case PAD_TOM_1:
    case PAD_TOM_2:
    case PAD_LOW_KEYS:
        return ORDER_SONAR;
    case PAD_TOM_3:
    case PAD_TOM_4:
        return ORDER_MOVE;
    default:
        return pad == PAD_RIDE ? ORDER_RESHUFFLE : ORDER_FIRE;
    }
}

static bool append(Battle *battle, SectionKind kind, int32_t beats) {
    return schedule_append(&battle->schedule, (Section){.kind = kind,
                                                        .beats = beats,
                                                        .metre = {battle->bar_beats, 4},
                                                        .bpm = battle->bpm,
                                                        .end_bpm = battle->bpm,
                                                        .grid.swing = 0.5});
}

// The opening of this phrase has been laid. What it holds after that is only now known, and the
// opening of the next is laid in turn. In a silent game the two kinds simply alternate.
static bool lay_phrase(Battle *battle) {
    ARRAY_LAST(&battle->schedule.sections)->beats = 2 * battle->bar_beats;
    return append(battle, battle->rules.silent && !battle->aiming ? SECTION_SILENT : SECTION_CLICK,
                  ANSWER_BEAT);
}

bool battle_init(Battle *battle, const SalvoRules *rules, double bpm, uint64_t seed) {
    *battle = (Battle){.rules = *rules,
                       .bpm = bpm,
                       .bar_beats = salvo_bar_beats(rules),
                       .rng = {seed},
                       .aiming = !rules->silent,
                       .lifted = NO_SHIP};
    battle->duel = duel_start(rules->size, &battle->rng);
    return append(battle, SECTION_COUNT_IN, battle->bar_beats) &&
           append(battle, SECTION_CLICK, ANSWER_BEAT) && lay_phrase(battle);
}

void battle_cleanup(Battle *battle) {
    schedule_cleanup(&battle->schedule);
}

bool battle_is_over(const Battle *battle) {
    return battle->duel.winner != SIDE_NONE || battle->phrase >= MOST_PHRASES;
}

double battle_ms(const Battle *battle, int32_t bar, double step) {
    return ((2 * battle->phrase + bar) * battle->bar_beats + step / battle->rules.subdivision) *
           MS_PER_MINUTE / battle->bpm;
}

int32_t battle_score(const Battle *battle) {
    const ShotMap *shot_maps = battle->duel.shot_maps;
    const int32_t cells = shot_map_cells(&shot_maps[SIDE_PLAYER]);
    const int32_t spared =
        battle->duel.winner == SIDE_PLAYER ? cells - shot_map_hits(&shot_maps[SIDE_PLAYER]) : 0;
    return (int32_t)nearest(500.0 * (shot_map_hits(&shot_maps[SIDE_OPPONENT]) + spared) / cells);
}

void battle_stroke(Battle *battle, const Hit *hit) {
    const Order order = order_of(hit->pad);
    if (order == ORDER_RESHUFFLE && duel_reshuffle(&battle->duel, &battle->rng)) {
        battle->remark = REMARK_RESHUFFLED;
        battle->lifted = NO_SHIP;
    }
    const int32_t bar_steps = battle->bar_beats * battle->rules.subdivision;
    const double step_ms = battle_ms(battle, 0, 1) - battle_ms(battle, 0, 0);
    const double steps = (hit->ms - battle_ms(battle, 0, 0)) / step_ms;
    if (order == ORDER_NONE || order == ORDER_RESHUFFLE || !battle->aiming ||
        battle_is_over(battle) || steps < -0.5) {
        return;
    }
    // The first row has no neighbour above it, so a stroke that is early for it still gets it.
    const Pick *column = &battle->picks[0];
    int32_t step = (int32_t)nearest(steps);
    step += step == bar_steps - 1 && column->order != ORDER_NONE && column->step < step;
    Pick *pick = &battle->picks[step >= bar_steps];
    if (pick->order == ORDER_NONE) {
        *pick = (Pick){order, step % bar_steps, (steps - step) * step_ms};
    }
}

// The first phrase picks the ship. In the second the pad says how it is to lie.
static Remark reposition(Battle *battle, Order order, Cell cell) {
    Duel *duel = &battle->duel;
    const int32_t ship = battle->lifted;
    battle->lifted = NO_SHIP;
    if (ship == NO_SHIP) {
        const int32_t there = fleet_ship_at(&duel->fleets[SIDE_PLAYER], cell);
        const bool may =
            !duel->moved[SIDE_PLAYER] &&
            fleet_is_whole(&duel->fleets[SIDE_PLAYER], &duel->shot_maps[SIDE_PLAYER], there);
        battle->lifted = may ? there : NO_SHIP;
        return may ? REMARK_LIFTED : REMARK_CANNOT_LIFT;
    }
    if (order == ORDER_FIRE) {
        return REMARK_PUT_BACK;
    }
    const bool moved =
        duel_play(duel, (Move){MOVE_SHIP, cell, ship, order == ORDER_SONAR}).outcome ==
        OUTCOME_MOVED;
    battle->lifted = moved ? NO_SHIP : ship;
    return moved ? REMARK_MOVED : REMARK_NO_BERTH;
}

// The next phrase is the schedule's last section. Its answers take the place of two of its clicks.
static void sound(Battle *battle, Side side, int32_t beat, Exchange exchange) {
    static const uint8_t SOUNDS[OUTCOME_MOVED + 1] = {[OUTCOME_MISS] = EFFECT_STEP(EFFECT_SPLASH),
                                                      [OUTCOME_HIT] = EFFECT_STEP(EFFECT_BLAST),
                                                      [OUTCOME_SUNK] = EFFECT_STEP(EFFECT_WRECK),
                                                      [OUTCOME_PINGED] = EFFECT_STEP(EFFECT_PING)};
    Section *next = ARRAY_LAST(&battle->schedule.sections);
    for (; next->pattern.length < 2 * battle->bar_beats; next->pattern.length++) {
        next->pattern.beats[next->pattern.length] = (PatternBeat){
            1, {(next->pattern.length % battle->bar_beats) ? CLICK_BEAT : CLICK_ACCENT}};
    }
    next->pattern.beats[beat].sounds[0] = SOUNDS[exchange.report.outcome];
    exchange.beat = next->start_beat + beat;
    battle->exchanges[side] = exchange;
}

static void reply(Battle *battle) {
    Duel *duel = &battle->duel;
    Exchange exchange = {.before = *duel};
    while (duel->turn == SIDE_OPPONENT && duel->winner == SIDE_NONE) {
        exchange.report = duel_play(
            duel, opponent_choose(battle->rules.strength, outlook_of(duel), &battle->rng));
        exchange.moved = exchange.moved || exchange.report.outcome == OUTCOME_MOVED;
    }
    if (exchange.report.outcome != OUTCOME_NONE) {
        sound(battle, SIDE_OPPONENT, (int32_t)fmax(ANSWER_BEAT + 1, 2 * battle->bar_beats - 2),
              exchange);
    }
}

// Returns whether the turn has passed.
static bool resolve(Battle *battle) {
    const Pick *picks = battle->picks;
    const int32_t size = battle->rules.size;
    if (picks[0].order == ORDER_NONE && picks[1].order == ORDER_NONE) {
        return false;
    }
    memcpy(battle->last_picks, picks, sizeof battle->last_picks);
    for (int bar = 0; bar < 2; bar++) {
        if (picks[bar].order != ORDER_NONE && picks[bar].step < size) {
            moments_add(&battle->errors_ms[picks[bar].step], picks[bar].error_ms);
        }
    }
    const Cell cell = picks[1].step * size + picks[0].step;
    if (picks[0].order == ORDER_NONE || picks[1].order == ORDER_NONE) {
        battle->remark = REMARK_HALF_AIMED;
    } else if (picks[0].step >= size || picks[1].step >= size) {
        battle->remark = REMARK_OFF_BOARD;
    } else if (battle->lifted != NO_SHIP || picks[0].order == ORDER_MOVE) {
        battle->remark = reposition(battle, picks[0].order, cell);
    } else {
        Exchange exchange = {.before = battle->duel};
        exchange.report = duel_play(
            &battle->duel, (Move){picks[0].order == ORDER_SONAR ? MOVE_SONAR : MOVE_SHOT, cell});
        battle->remark =
            exchange.report.outcome == OUTCOME_REFUSED ? REMARK_ALREADY_SHOT : REMARK_NONE;
        if (battle->remark == REMARK_NONE) {
            sound(battle, SIDE_PLAYER, ANSWER_BEAT, exchange);
            reply(battle);
        }
    }
    return battle->remark == REMARK_NONE;
}

bool battle_advance(Battle *battle, double ms) {
    while (!battle_is_over(battle) && battle_ms(battle, 2, -0.5) <= ms) {
        const bool answered = battle->aiming && resolve(battle);
        battle->aiming = battle->rules.silent ? !battle->aiming : !answered;
        battle->phrase++;
        memset(battle->picks, 0, sizeof battle->picks);
        if (!lay_phrase(battle)) {
            return false;
        }
    }
    return true;
}
