// A battle as any view is to show it.
#pragma once

#include "engine/base/phrase.h"
#include "engine/games/salvo/battle.h"

enum { NO_STEP = -1 };

typedef struct {
    const SalvoRules *rules;
    const ShotMap *map;
    const Fleet *fleet; // NULL while it is hidden
    int32_t lifted;
    int32_t column, row; // to light up, or NO_STEP
} BoardView;

// Each is of the beat that the player hears.
BoardView battle_board(const Battle *battle, Side side, double beat);
Phrase battle_prompt(const Battle *battle, double beat);

Phrase battle_picks(const Battle *battle);  // how the latest strokes fell; may be empty
Phrase battle_orders(const Battle *battle); // which pad does what
