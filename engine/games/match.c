#include "engine/games/match.h"

#include "engine/base/maths.h"
#include "engine/games/salvo/gunner.h"
#include "engine/games/tunnel/bot.h"

bool match_init(Match *match, Scoring game, const Target *target, const GameRules *rules) {
    *match = (Match){.game = game, .heard_ms = -INFINITY};
    if (game == SCORING_SALVO) {
        return battle_init(&match->battle, &rules->salvo, target->bpm, target->seed);
    }
    TunnelPlan plan = rules->tunnel;
    plan.bpm = target->bpm;
    Cave cave;
    const bool ok = cave_init(&cave, &plan, target->seed) && flight_init(&match->flight, &cave);
    cave_cleanup(&cave);
    return ok;
}

void match_cleanup(Match *match) {
    flight_cleanup(&match->flight);
    battle_cleanup(&match->battle);
}

static bool advance(Match *match, double ms, const Outages *outages) {
    return match->game == SCORING_SALVO ? battle_advance(&match->battle, ms)
                                        : flight_advance(&match->flight, ms, outages);
}

bool match_hear(Match *match, const Hits *hits, const Outages *outages, double until_ms) {
    for (size_t i = ARRAY_COUNT_BELOW(hits, Hit, ms, match->heard_ms);
         i < hits->count && hits->items[i].ms < until_ms; i++) {
        const Hit *hit = &hits->items[i];
        if (!advance(match, hit->ms, outages)) {
            return false;
        }
        if (hit->rejected == REJECT_NONE && match->game == SCORING_SALVO) {
            battle_stroke(&match->battle, hit);
        } else if (hit->rejected == REJECT_NONE) {
            flight_stroke(&match->flight, hit);
        }
    }
    match->heard_ms = fmax(match->heard_ms, until_ms);
    return advance(match, until_ms, outages);
}

const Schedule *match_schedule(const Match *match) {
    return match->game == SCORING_SALVO ? &match->battle.schedule : &match->flight.schedule;
}

int32_t match_score(const Match *match) {
    return match->game == SCORING_SALVO ? battle_score(&match->battle) : match->flight.score;
}

void match_chart(const Match *match, Numbers *drift_ms) {
    for (size_t beat = 0; beat < drift_ms->count; beat++) {
        drift_ms->items[beat] = beat < match->flight.beat_offsets_ms.count
                                    ? moments_mean(&match->flight.beat_offsets_ms.items[beat])
                                    : NAN;
    }
}

// A take keeps only its whole beats, and those have to hold the game's last moment.
double match_end_beat(const Match *match) {
    const Battle *battle = &match->battle;
    if (match->game == SCORING_SALVO) {
        const Side winner = battle->duel.winner;
        return winner != SIDE_NONE      ? battle->exchanges[winner].beat + 1.25
               : battle_is_over(battle) ? 2.0 * battle->phrase * battle->bar_beats
                                        : INFINITY;
    }
    const int32_t beat = match->flight.note / NOTES_PER_BEAT;
    return match->flight.fate == FATE_FLYING ? INFINITY : beat + 1.25;
}

double match_most_beats(const Match *match) {
    return match->game == SCORING_SALVO ? 2.0 * (MOST_PHRASES + 2) * match->battle.bar_beats
                                        : (double)match->flight.cave.spots.count;
}

bool match_simulate(Match *match, uint64_t seed, Hits *hits) {
    const Bot *bot = &BOTS[BOT_AVERAGE];
    const Habits habits = bot_habits(bot, match->battle.bpm);
    return match->game == SCORING_SALVO ? gunner_play(&habits, seed, &match->battle, hits)
                                        : bot_fly(bot, seed, &match->flight, hits);
}
