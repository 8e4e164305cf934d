// How a game went, for the result.
#pragma once

#include "engine/games/match.h"
#include "src/formats/json.h"

json_t *flight_json(const Flight *flight);
json_t *battle_json(const Battle *battle);
