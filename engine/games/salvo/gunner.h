// A simulated drummer at the guns: it chooses as the admiral does, and plays like a person.
#pragma once

#include "engine/exercise/player.h"
#include "engine/games/salvo/battle.h"

// Plays a new battle to its end, and appends the strokes. False when memory runs out.
bool gunner_play(const Habits *habits, uint64_t seed, Battle *battle, Hits *hits);
