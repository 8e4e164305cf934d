// Rounds played by the simulated player and judged by the engine, with no sound.
#pragma once

#include "engine/exercise/drill.h"
#include "engine/exercise/player.h"
#include "engine/exercise/result.h"
#include "tests/support/test.h"

typedef struct {
    Take take; // has no messages: the hits are made directly
    Hits hits;
    double end_late_ms; // the truth: where the player's pulse stood at the scored end
    Result result;
} Simulation;

// Plays the drill. The hits can be changed before they are judged.
Simulation *simulate(const Exercise *exercise, Style style, Habits habits, uint64_t seed);

// Good until the next simulate(), which frees the last one.
const Assessment *judge(Simulation *simulation);

// Of the latest judgement: the advice as the player reads it, and a finding, which may be NULL.
const char *advice_of(const Simulation *simulation);
const Finding *finding(const Simulation *simulation, FindingCode code);

void drop_hits(Simulation *simulation, double from_beat, double until_beat);
void add_hit(Simulation *simulation, double ms, Pad pad);

// Has the game's simulated player play it to its end, in the same way.
Simulation *simulate_game(const Exercise *game, uint64_t seed);
const void *game_of(Simulation *simulation); // judges it, and returns the state of its replay
