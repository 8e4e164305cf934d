// The scale that every kind of scoring shares.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SCORING_AUTO, // asked for, never reported: classic or groove, by how densely the player plays
    SCORING_CLASSIC,
    SCORING_GROOVE,
    SCORING_GRID,     // each hit against a subdivision of the click
    SCORING_RE_ENTRY, // the first hit after each rest
    SCORING_TUNNEL,   // the games, which have scales of their own
    SCORING_SALVO,
    SCORING_COUNT
} Scoring;

enum { DRILL_SCORINGS = SCORING_TUNNEL };

static inline bool scoring_is_game(Scoring scoring) {
    return scoring >= SCORING_TUNNEL;
}

extern const char *const SCORING_NAMES[SCORING_COUNT];

Scoring scoring_named(const char *name); // auto for one that is not known

// What a beat with nothing played costs, in beats.
#define MISS_BEATS 0.5

enum { LOCKED_IN_SCORE = 850, TIGHT_SCORE = 650, WOBBLY_SCORE = 350 }; // where each verdict starts

// Goes up whenever a stored take may score differently. The history keeps it beside each score.
enum { SCORER_VERSION = 2 };

// 1000 for no error, falling to 0 at a quarter of a beat.
int32_t score_of_error(double mean_error_beats);

const char *score_verdict(int32_t score);
