// A routine and how it went: in words, as JSON and as a page.
#pragma once

#include "src/formats/json.h"
#include "src/library/workout.h"

Phrase phrase_minutes(double seconds);         // "12 min", "40 s"
Phrase phrase_workout(const Workout *workout); // "Step 2 of 5, about 12 min left"
Phrase
phrase_step_record(const StepRecord *record); // "held: 3 rounds in 2 min, best 912, at 96 BPM"
Phrase phrase_workout_summary(const Workout *workout); // "4 of 5 steps done: 14 rounds in 19 min"
Phrase phrase_next_time(const Workout *workout, size_t step); // empty unless it carries on

// `page` may be empty.
json_t *workout_json(const Workout *workout, const char *page);

// Into the data folder, under a name that `path` gets.
bool workout_page_save(const Workout *workout, Path *path, Fault *fault);
