#include "engine/match.h"

#include "engine/maths.h"
#include "engine/tunnel/bot.h"

bool match_init(Match *match, Scoring game, const Target *target, const GameRules *rules) {
    *match = (Match){.game = game, .heard_ms = -INFINITY};
    TunnelPlan plan = rules->tunnel;
    plan.bpm = target->bpm;
    Cave cave;
    const bool ok = cave_init(&cave, &plan, target->seed) && flight_init(&match->flight, &cave);
    cave_cleanup(&cave);
    return ok;
}

void match_cleanup(Match *match) {
    flight_cleanup(&match->flight);
}

static bool advance(Match *match, double ms, const Outages *outages) {
    return flight_advance(&match->flight, ms, outages);
}

bool match_hear(Match *match, const Hits *hits, const Outages *outages, double until_ms) {
    for (size_t i = ARRAY_COUNT_BELOW(hits, Hit, ms, match->heard_ms);
         i < hits->count && hits->items[i].ms < until_ms; i++) {
        const Hit *hit = &hits->items[i];
        if (!advance(match, hit->ms, outages)) {
            return false;
        }
        if (hit->aside == ASIDE_NO) {
            flight_stroke(&match->flight, hit);
        }
    }
    match->heard_ms = fmax(match->heard_ms, until_ms);
    return advance(match, until_ms, outages);
}

const Schedule *match_schedule(const Match *match) {
    return &match->flight.schedule;
}

int32_t match_score(const Match *match) {
    return match->flight.score;
}

double match_end_beat(const Match *match) {
    const int32_t beat = match->flight.note / NOTES_PER_BEAT;
    return match->flight.fate == FATE_FLYING ? INFINITY : beat + 1.25;
}

bool match_simulate(Match *match, uint64_t seed, Hits *hits) {
    return bot_fly(&BOTS[BOT_AVERAGE], seed, &match->flight, hits);
}
