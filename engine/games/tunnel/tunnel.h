// The tunnel as an exercise. A run's state is a Flight.
#pragma once

#include "engine/exercise/exercise.h"
#include "engine/games/tunnel/flight.h"

extern const ExerciseKind TUNNEL;

Exercise tunnel_exercise(const TunnelPlan *plan); // with no seed yet
TunnelPlan tunnel_plan(const KindSettings *settings);
