// The tunnel in words.
#pragma once

#include "engine/exercise/exercise.h"
#include "engine/games/tunnel/missions.h"

Phrase phrase_mission(Mission mission);   // "Collect 5 ammo"
Phrase flight_news(const Flight *flight); // the latest event; may be empty
Phrase flight_outcome(const Flight *flight);

// These fit an ExerciseKind.
void tunnel_summarise(const ExerciseRun *run, Summary *summary);
void tunnel_brief(const Exercise *exercise, const MissionProgress *progress, Lines *lines);
