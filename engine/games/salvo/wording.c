#include "engine/games/salvo/wording.h"

#include <math.h>

#define NOTABLE_MS 8.0

enum { ENOUGH_STROKES = 3 };

static const char *const REMARKS[REMARK_COUNT] = {
    [REMARK_RESHUFFLED] = "Your fleet is placed anew.",
    [REMARK_HALF_AIMED] = "A move needs a stroke in each of the two bars.",
    [REMARK_OFF_BOARD] = "That was off the board. Aim again.",
    [REMARK_ALREADY_SHOT] = "You have shot there already. Aim again.",
    [REMARK_LIFTED] = "Now its top or left end: low tom across, high tom down, snare cancels.",
    [REMARK_CANNOT_LIFT] =
        "You can move one ship a game, and only an unhurt one. Pick it on your board.",
    [REMARK_NO_BERTH] = "It cannot lie there. Low tom across, high tom down, snare cancels.",
    [REMARK_PUT_BACK] = "The ship stays where it is.",
    [REMARK_MOVED] = "Your ship has moved, and it is still your turn.",
};

Phrase phrase_step(const SalvoRules *rules, int32_t step) {
    return phrase_step_name(step / rules->subdivision,
                            step_of(step % rules->subdivision, rules->subdivision));
}

Phrase phrase_salvo_rules(const SalvoRules *rules) {
    return phrase("%dx%d, %s%s, %s", rules->size, rules->size, rules->silent ? "silent " : "",
                  rules->subdivision == 2 ? "eighths" : "sixteenths",
                  STRENGTH_NAMES[rules->strength]);
}

Phrase phrase_pick(const SalvoRules *rules, Pick pick) {
    return pick.order == ORDER_NONE ? phrase("-")
                                    : phrase("%s, %s", phrase_step(rules, pick.step).text,
                                             phrase_lateness(pick.error_ms).text);
}

static bool is_pending(const Exchange *exchange, double beat) {
    return exchange->report.outcome != OUTCOME_NONE && beat < exchange->beat;
}

const Duel *battle_heard(const Battle *battle, double beat) {
    for (int side = 0; side < SIDE_NONE; side++) {
        if (is_pending(&battle->exchanges[side], beat)) {
            return &battle->exchanges[side].before;
        }
    }
    return &battle->duel;
}

Phrase battle_news(const Battle *battle, Side side, double beat) {
    const Exchange *exchange = &battle->exchanges[side];
    const Report report = exchange->report;
    if (side == SIDE_PLAYER && battle->remark != REMARK_NONE) {
        return phrase("%s", REMARKS[battle->remark]);
    }
    if (report.outcome == OUTCOME_NONE || is_pending(exchange, beat)) {
        return phrase("%s", "");
    }
    const SalvoRules *rules = &battle->rules;
    const Phrase what = report.outcome == OUTCOME_MISS  ? phrase("a miss.")
                        : report.outcome == OUTCOME_HIT ? phrase("a HIT!")
                        : report.outcome == OUTCOME_SUNK
                            ? phrase("the %s (%d) is SUNK!", ship_name(report.count), report.count)
                            : phrase("%d of 9 are ship.", report.count);
    return phrase("%s %s%s column %s, row %s: %s", side == SIDE_PLAYER ? "You" : "They",
                  exchange->moved ? "moved a ship, and " : "",
                  report.outcome == OUTCOME_PINGED ? "pinged" : "shot",
                  phrase_step(rules, report.cell % rules->size).text,
                  phrase_step(rules, report.cell / rules->size).text, what.text);
}

static Phrase battle_outcome(const Battle *battle) {
    const Side winner = battle->duel.winner;
    return phrase("%s", winner == SIDE_PLAYER     ? "You won!"
                        : winner == SIDE_OPPONENT ? "Your fleet is sunk."
                                                  : "Broken off.");
}

Phrase battle_advice(const Battle *battle) {
    const Moments *worst = NULL;
    bool enough = false;
    for (const Moments *step = battle->errors_ms; step < battle->errors_ms + battle->rules.size;
         step++) {
        enough = enough || step->count >= ENOUGH_STROKES;
        if (step->count >= ENOUGH_STROKES &&
            fabs(step->mean) >= fmax(NOTABLE_MS, 2 * moments_deviation(step) / sqrt(step->count)) &&
            (!worst || fabs(step->mean) > fabs(worst->mean))) {
            worst = step;
        }
    }
    return worst ? phrase("Work on the %s: you place it %s.",
                          phrase_step(&battle->rules, (int32_t)(worst - battle->errors_ms)).text,
                          phrase_lateness(worst->mean).text)
                 : phrase("%s", enough ? "No subdivision of yours is clearly early or late."
                                       : "There are too few strokes to say more.");
}

void salvo_summarise(const ExerciseRun *run, Summary *summary) {
    const Battle *battle = run->state;
    summary->verdict = battle_outcome(battle);
    summary->advice = battle_advice(battle);
    for (int32_t step = 0; step < battle->rules.size; step++) {
        const Moments *errors = &battle->errors_ms[step];
        lines_add(&summary->details,
                  phrase("On the %s", phrase_step(&battle->rules, step).text).text,
                  phrase("%.0f played%s%s", errors->count, errors->count > 0 ? ", " : "",
                         errors->count > 0 ? phrase_lateness(errors->mean).text : ""));
    }
    Lines *lines = &summary->figures;
    const ShotMap *theirs = &battle->duel.shot_maps[SIDE_OPPONENT];
    const ShotMap *yours = &battle->duel.shot_maps[SIDE_PLAYER];
    lines_add(lines, "Game", phrase_salvo_rules(&battle->rules));
    lines_add(
        lines, "Your turns",
        phrase("shots %d, hits %d, pings %d", theirs->shots, shot_map_hits(theirs), theirs->pings));
    lines_add(lines, "Still afloat",
              phrase("%d of yours, %d of theirs", shot_map_afloat(yours), shot_map_afloat(theirs)));
}
