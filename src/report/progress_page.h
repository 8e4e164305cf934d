// A player's progress as a page.
#pragma once

#include "engine/base/array.h"
#include "engine/exercise/coach.h"

#include <stdio.h>

typedef struct {
    char date[11];  // local, as YYYY-MM-DD
    int32_t number; // days since any fixed one
    int32_t takes;
    double minutes;
    double scores[DRILL_SCORINGS]; // the mean for each kind of scoring; NaN where there is none
    double spread_ms;
} Day;

typedef struct {
    char label[TEXT_SIZE]; // what was played
    Scoring scoring;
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

// The caller checks the stream for errors.
void progress_page_write(FILE *file, const Overview *overview);

bool progress_page_is_at(const char *path); // whether that file is such a page
