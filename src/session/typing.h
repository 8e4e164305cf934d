// The computer's keyboard as a kit.
#pragma once

#include "src/session/round.h"

// Plays the stroke that a key stands for in this round, which may be NULL. False if it is no such
// key.
bool typing_strike(Rig *rig, const Round *round, int key);

const char *typing_help(Scoring scoring); // which keys those are in a game
