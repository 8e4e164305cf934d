// What a game needs to know besides its tempo and its seed. A take keeps a copy, so that it replays
// the same whatever becomes of the presets.
#pragma once

#include "engine/games/salvo/battle.h"
#include "engine/games/tunnel/plan.h"

typedef struct {
    TunnelPlan tunnel;
    SalvoRules salvo;
} GameRules;
