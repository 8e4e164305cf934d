// Three goals a day, the same for everyone, counted over all of that day's runs.
#pragma once

#include "engine/games/tunnel/flight.h"

typedef enum {
    MISSION_GOLD,
    MISSION_NOTES,
    MISSION_HOURGLASSES,
    MISSION_SHIELDS,
    MISSION_DODGES,
    MISSION_AMMO,
    MISSION_MAGNETS,
    MISSION_SHOTS,
    MISSION_COUNT
} Mission;

enum { DAILY_MISSIONS = 3 };

typedef struct {
    const char *verb, *noun;
    int32_t goal;
} MissionFacts;

// Each can be done within the first three sectors.
extern const MissionFacts MISSIONS[MISSION_COUNT];

// A day has one for each of the first three sectors.
Mission mission_of_day(uint64_t yyyymmdd, int tier);

int32_t mission_count(Mission mission, const FlightTotals *totals);
