// What the history says of the player. Demo takes never count; nor, for bests, does a take that was
// cut short or had a dropout.
#pragma once

#include "src/history/database.h"
#include "src/report/progress_page.h"
#include "src/report/wording.h"

enum { TREND_TAKES = 6 };

// How one take compares with earlier ones of the same course and kind of scoring.
typedef struct {
    int32_t best_before; // -1 for none
    bool is_best;        // it counts, and beats that
    size_t count;
    int32_t recent[TREND_TAKES]; // those before it, the latest first
} Standing;

bool history_standing(History *history, int64_t take, Standing *standing, Fault *fault);

// "New best! Before: 612 655"; empty for a first take.
Phrase phrase_standing(const Standing *standing);

bool history_bests(History *history, Bests *bests, Fault *fault); // the latest first

// Days in a row with a Daily, up to the UTC day of `now_s` or the one before.
bool history_streak(History *history, int64_t now_s, int32_t *streak, Fault *fault);

bool history_skill_map(History *history, SkillMap *map, Fault *fault);

// Fills in a zeroed overview. Clean it up either way.
bool history_overview(History *history, int64_t now_s, Overview *overview, Fault *fault);
