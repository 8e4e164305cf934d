#include "engine/games/salvo/view.h"

#include "engine/games/salvo/wording.h"

// A stroke stays lit. Until then a light runs along with the count, but never in a silent game.
static int32_t lit_step(const Battle *battle, int32_t bar, double beat) {
    const double step =
        (beat - (2 * battle->phrase + bar) * battle->bar_beats) * battle->rules.subdivision;
    if (!battle->aiming || battle->picks[bar].order != ORDER_NONE) {
        return battle->aiming ? battle->picks[bar].step : NO_STEP;
    }
    return battle->rules.silent || step < 0 ? NO_STEP : (int32_t)step;
}

BoardView battle_board(const Battle *battle, Side side, double beat) {
    const Duel *duel = battle_heard(battle, beat);
    const bool at_own = battle->lifted != NO_SHIP || battle->picks[0].order == ORDER_MOVE;
    const bool lit = at_own == (side == SIDE_PLAYER);
    return (BoardView){&battle->rules,
                       &duel->shot_maps[side],
                       side == SIDE_PLAYER ? &duel->fleets[side] : NULL,
                       battle->lifted,
                       lit ? lit_step(battle, 0, beat) : NO_STEP,
                       lit ? lit_step(battle, 1, beat) : NO_STEP};
}

Phrase battle_prompt(const Battle *battle, double beat) {
    if (beat < -0.25) {
        return phrase("Count-in");
    }
    if (!battle->aiming) {
        return phrase("Listen");
    }
    if (battle->rules.silent) {
        return phrase("Keep counting: the column in the first bar, the row in the second");
    }
    return phrase("%s", beat < (2 * battle->phrase + 1) * battle->bar_beats - 0.25
                            ? "Play the COLUMN"
                            : "Play the ROW");
}

Phrase battle_picks(const Battle *battle) {
    const bool begun = battle->picks[0].order != ORDER_NONE || battle->picks[1].order != ORDER_NONE;
    const Pick *picks = begun ? battle->picks : battle->last_picks;
    // A figure for the column would help to place the row.
    return begun && battle->rules.silent
               ? phrase("%s", "")
               : phrase("Column %-20s Row %s", phrase_pick(&battle->rules, picks[0]).text,
                        phrase_pick(&battle->rules, picks[1]).text);
}

Phrase battle_orders(const Battle *battle) {
    return phrase("Snare shoots, high tom pings%s%s",
                  battle->duel.moved[SIDE_PLAYER] ? "" : ", low tom moves a ship",
                  duel_may_reshuffle(&battle->duel) ? ", ride reshuffles" : "");
}
