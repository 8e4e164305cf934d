// How a game went, for the result.
#pragma once

#include "engine/match.h"
#include "src/files/json.h"

json_t *flight_json(const Flight *flight);
json_t *battle_json(const Battle *battle);
