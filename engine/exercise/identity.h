// Tells exercises apart by what is played, whatever they are called. Bests are kept under these
// numbers, so the same exercise has to give the same one in every release.
#pragma once

#include "engine/exercise/drill.h"

// All rounds of a level are one exercise, as are all courses of an adaptive drill. 0 when memory
// runs out.
int64_t identity_of_drill(const Drill *drill);

// For any other drill that is the same as these two, which need only what a take keeps.
int64_t identity_of_schedule(const Schedule *schedule);
int64_t identity_of_game(Scoring game, double bpm, const GameRules *rules);
