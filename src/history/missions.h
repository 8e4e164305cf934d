// How far a day's missions have got. Nothing is stored for them: the day's runs are replayed.
#pragma once

#include "engine/exercise/exercise.h"
#include "src/history/database.h"

// `history` may be NULL. A run that cannot be read counts for nothing.
MissionProgress history_missions(History *history, const ExerciseKind *kind, int64_t now_s);
