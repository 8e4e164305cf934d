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

extern const char *const THING_HINTS[THING_COUNT]; // "gold: accent that note"
Thing flight_new_thing(const Flight *flight);      // the next in view, while it is new to this run

// What to tell the pilot now: the count-in, fresh news or the end. May be empty.
Phrase flight_call(const Flight *flight, double heard_beat);
