// How many plain shots each strength needs to sink a fleet.
#pragma once

#include "engine/games/salvo/opponent.h"

enum { AUDIT_FLEETS = 2000 };

typedef struct {
    double mean_shots, median_shots;
} StrengthReport;

// Every strength meets the same fleets, which `seed` fixes.
StrengthReport salvo_audit(Strength strength, int32_t size, uint64_t seed);
