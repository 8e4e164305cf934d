// A game under way, of either kind. It hears hits and lays out its own schedule. A live round feeds
// it bit by bit and a replay all at once, and both come to the same end.
#pragma once

#include "engine/games/game_rules.h"
#include "engine/games/tunnel/flight.h"
#include "engine/scoring/score.h"
#include "engine/time/target.h"

// A zeroed one is no game, and can be cleaned up.
typedef struct {
    Scoring game;
    double heard_ms;
    Flight flight;
    Battle battle;
} Match;

// Each is false when memory runs out. Clean up either way.
bool match_init(Match *match, Scoring game, const Target *target, const GameRules *rules);
void match_cleanup(Match *match);

// Takes in the counted hits from where it left off, up to `until_ms`.
bool match_hear(Match *match, const Hits *hits, const Outages *outages, double until_ms);

const Schedule *match_schedule(const Match *match); // as far as it is settled
int32_t match_score(const Match *match);
// Sets each beat's mean error against the click, which is what the game judged.
void match_chart(const Match *match, Numbers *drift_ms);

double match_end_beat(const Match *match); // where its take should end; infinite until it is over

double match_most_beats(const Match *match); // at its opening tempo, that it can last

// Has a simulated player play a new match to its end, and appends the strokes.
bool match_simulate(Match *match, uint64_t seed, Hits *hits);
