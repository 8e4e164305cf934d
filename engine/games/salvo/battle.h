// The duel as it is played on a kit. Time runs in phrases of two bars. In one the player aims, and
// once they have made a move the next brings the answers.
#pragma once

#include "engine/base/statistics.h"
#include "engine/games/salvo/opponent.h"
#include "engine/notes/hit.h"
#include "engine/time/schedule.h"

enum {
    ANSWER_BEAT = 2,     // of its phrase; until then every phrase sounds the same
    MOST_PHRASES = 2000, // a game that is left alone gives up after these
};

typedef struct {
    int32_t size;
    int32_t subdivision; // 2 or 4
    Strength strength;
    bool silent; // while the player aims
} SalvoRules;

// What a pad asks for.
typedef enum { ORDER_NONE, ORDER_FIRE, ORDER_SONAR, ORDER_MOVE, ORDER_RESHUFFLE } Order;

typedef struct {
    Order order; // none until it is played
    int32_t step;
    double error_ms; // from that step; negative is early
} Pick;

// What came of the last phrase, where that was no shot or ping.
typedef enum {
    REMARK_NONE,
    REMARK_RESHUFFLED,
    REMARK_HALF_AIMED,
    REMARK_OFF_BOARD,
    REMARK_ALREADY_SHOT,
    REMARK_LIFTED,
    REMARK_CANNOT_LIFT,
    REMARK_NO_BERTH,
    REMARK_PUT_BACK,
    REMARK_MOVED,
    REMARK_COUNT
} Remark;

// One side's turn.
typedef struct {
    Duel before;
    int32_t beat; // on which it is heard
    Report report;
    bool moved; // a ship, first
} Exchange;

typedef struct {
    SalvoRules rules;
    double bpm;
    int32_t bar_beats;
    Schedule schedule; // up to the answer beat of the next phrase
    Rng rng;
    Duel duel;

    int32_t phrase;
    bool aiming;
    Pick picks[2], last_picks[2]; // the column's and the row's
    int32_t lifted;               // the ship that waits for its new place
    Remark remark;
    Exchange exchanges[SIDE_NONE]; // the latest of each side
    Moments errors_ms[LARGEST_BOARD];
} Battle;

int32_t salvo_bar_beats(const SalvoRules *rules);
Order order_of(Pad pad);

// Each is false when memory runs out. Clean up either way.
bool battle_init(Battle *battle, const SalvoRules *rules, double bpm, uint64_t seed);
void battle_cleanup(Battle *battle);

bool battle_advance(Battle *battle, double ms);     // closes the phrases whose time is over by then
void battle_stroke(Battle *battle, const Hit *hit); // after advancing to it

bool battle_is_over(const Battle *battle);
double battle_ms(const Battle *battle, int32_t bar, double step); // in the present phrase

// Up to 500 for the enemy's cells that were hit, and to the winner, up to 500 for their own that
// were not.
int32_t battle_score(const Battle *battle);
