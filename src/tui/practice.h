// Runs the practice screen until the player leaves.
#pragma once

#include "src/app/room.h"

// Opens the room as room_open does, and closes it.
bool practice_run(Room *room, const Exercise *given, bool (*stop_requested)(void), Fault *fault);
