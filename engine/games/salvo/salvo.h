// Salvo as an exercise. A run's state is a Battle.
#pragma once

#include "engine/exercise/exercise.h"
#include "engine/games/salvo/battle.h"

extern const ExerciseKind SALVO;

#define DEFAULT_SALVO ((SalvoRules){.size = 8, .subdivision = 2, .strength = STRENGTH_CAPTAIN})

Exercise salvo_exercise(SalvoRules rules); // with no seed yet
SalvoRules salvo_rules(const KindSettings *settings);
