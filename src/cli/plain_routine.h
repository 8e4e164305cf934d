// A routine with no screen: its progress on standard error, its summary on standard output.
#pragma once

#include "src/app/room.h"

// Opens the room on its routine, and closes it.
bool plain_routine_run(Room *room, bool json, Fault *fault);

void print_workout(const Workout *workout, bool summary);
