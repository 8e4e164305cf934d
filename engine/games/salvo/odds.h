// The probability map: how likely each cell is to hold a ship that is still afloat.
#pragma once

#include "engine/games/salvo/board.h"

// With `explains`, cells known to hold a ship draw the ships to them. Without it they count as any
// other, which gives a map for hunting. A cell that has been shot gets 0.
void odds_of(const ShotMap *map, bool explains, double odds[MOST_CELLS]);
