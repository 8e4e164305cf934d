// Fills: the beats in which the hands leave the pattern. They are measured apart, against the
// groove before them, or a rushed one would pass for another rhythm or for the toms' own offset.
#pragma once

#include "engine/scoring/groove/mark.h"

typedef struct {
    int32_t beat; // on which it starts
    int32_t strokes;
    double ms; // on average; negative is ahead
} Fill;

typedef ARRAY(Fill) Fills;

// Appends the fills, and measures their marks anew. `offset` is the player's usual one. False when
// memory runs out.
bool fills_find(const Performance *performance, double offset, StrokeMarks *marks, Fills *fills);
