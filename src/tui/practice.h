// Runs the practice screen until the player leaves.
#pragma once

#include "src/app/room.h"

// The caller has set the room's setup, settings and WAV path. A `given` round starts at once.
bool practice_run(Room *room, const Drill *given, bool (*stop_requested)(void), Fault *fault);
