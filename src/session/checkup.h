// Looks a set-up over: what there is, and what to do about each problem.
#pragma once

#include "src/jack/setup.h"

typedef enum { HEALTH_GOOD, HEALTH_ADVICE, HEALTH_BROKEN, HEALTH_KINDS } Health;

extern const char *const HEALTH_NAMES[HEALTH_KINDS];

typedef struct {
    const char *subject;
    Health health;
    Phrase found, remedy; // the second is empty where all is well
} Check;

typedef struct {
    Check items[MAX_SOURCES + 8];
    size_t count;
} Checkup;

// Connects as a round would, and plays nothing.
void checkup_run(Checkup *checkup, const Setup *setup);
