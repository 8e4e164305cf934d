// A take, judged.
#pragma once

#include "engine/scoring/take.h"

typedef struct {
    Hits hits;
    Assessment assessment; // its findings include those about the take itself
} Result;

// Finds the hits and judges them. False when memory runs out.
bool result_init(Result *result, const Take *take);
void result_cleanup(Result *result);

// Whether the history has another score for the take than this one.
bool result_differs_from_stored(const Result *result, const Take *take);
