// The computer's side. It is handed only what a player in its seat would know.
#pragma once

#include "engine/games/salvo/duel.h"

typedef enum { STRENGTH_CADET, STRENGTH_CAPTAIN, STRENGTH_ADMIRAL, STRENGTH_COUNT } Strength;

extern const char *const STRENGTH_NAMES[STRENGTH_COUNT];

typedef struct {
    const ShotMap *enemy;
    const Fleet *own;
    const ShotMap *exposed; // what the enemy has shot at and pinged, which all can see
    bool may_move;
} Outlook;

Outlook outlook_of(const Duel *duel); // of the side whose turn it is

// Always a legal move. Chance only breaks ties.
Cell opponent_aim(Strength strength, const ShotMap *enemy, Rng *rng);
Move opponent_choose(Strength strength, Outlook outlook, Rng *rng); // with both twists
