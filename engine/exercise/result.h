// A take, judged.
#pragma once

#include "engine/exercise/exercise.h"

typedef struct {
    Hits hits;
    Assessment assessment; // its findings include those about the take itself
    ExerciseRun run;       // played again from the hits, where the exercise hears them
} Result;

// Finds the hits and judges them. False when memory runs out.
bool result_init(Result *result, const Take *take);
void result_cleanup(Result *result);

bool result_judge(Result *result, const Take *take); // of one that has its hits and nothing else

const char *result_scoring(const Result *result, const Take *take); // the name of its scale

// Whether the history has another score for the take than this one.
bool result_differs_from_stored(const Result *result, const Take *take);
