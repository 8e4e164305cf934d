// What the history says of the player. Demo takes never count; nor, for bests, does a take that was
// cut short or had a dropout.
#pragma once

#include "engine/exercise/coach.h"
#include "engine/exercise/part_coach.h"
#include "src/history/database.h"

typedef struct {
    char date[11];  // local, as YYYY-MM-DD
    int32_t number; // 1 for 1 January of the year 1, as GDate counts
    int32_t takes;
    double minutes;
    double scores[SCORING_COUNT]; // the mean for each kind of scoring; NaN where there is none
    double spread_ms;
} Day;

typedef struct {
    char preset[NAME_SIZE];
    char label[TEXT_SIZE]; // what was played
    char scoring[NAME_SIZE];
    int32_t score;
    int64_t take, started_s;
} Best;

typedef ARRAY(Best) Bests;

// Why a take sets no best, and is in no mean.
typedef enum {
    UNCOUNTED_DEMO,
    UNCOUNTED_CUT,
    UNCOUNTED_DROPOUT,
    UNCOUNTED_EMPTY,
    UNCOUNTED_ENDLESS,
    UNCOUNTED_KINDS
} Uncounted;

typedef struct {
    int32_t uncounted[UNCOUNTED_KINDS];
    ARRAY(Day) days; // in order
    Bests bests;
    int32_t streak;
    SkillMap map;
} Overview;

void overview_cleanup(Overview *overview);

enum { TREND_TAKES = 6 };

// How one take compares with earlier ones of the same exercise and kind of scoring.
typedef struct {
    int32_t best_before; // -1 for none
    bool is_best;        // it counts, and beats that
    size_t count;
    int32_t recent[TREND_TAKES]; // those before it, the latest first
} Standing;

bool history_standing(History *history, int64_t take, Standing *standing, Fault *fault);

bool history_bests(History *history, Bests *bests, Fault *fault); // the latest first

// Days in a row with a Daily, up to the UTC day of `now_s` or the one before.
bool history_streak(History *history, int64_t now_s, int32_t *streak, Fault *fault);

bool history_skill_map(History *history, SkillMap *map, Fault *fault);

bool history_part_records(History *history, PartRecords *records, Fault *fault); // replaces them

// Fills in a zeroed overview. Clean it up either way.
bool history_overview(History *history, int64_t now_s, Overview *overview, Fault *fault);

int32_t day_number(int64_t since_1970_s); // local, as a Day has it

// Days in a row on which anything was played, up to `today` or the day before.
int32_t overview_days_running(const Overview *overview, int32_t today);
