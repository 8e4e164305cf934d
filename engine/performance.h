// What was played, and what it was played to. All of it is borrowed.
#pragma once

#include "engine/hit.h"
#include "engine/schedule.h"

typedef struct {
    const Schedule *schedule;
    const TempoMap *tempo;
    const Hits *hits;
    double together_ms; // hits this close are one tap
    bool may_rest;      // nothing asked the player to keep going, so no rest is a miss
} Performance;
