// A backbeat: loud snare strokes at an even distance, with the kick between them. It is the one
// thing in a pattern that says where the player believes the beat and the bar to be.
#pragma once

#include "engine/scoring/groove/stroke.h"

// How late a backbeat of two beats lies against two and four, from 0 to 2; NaN if there is none.
// With `or_pedal`, a hi-hat pedal under a ride serves as well, as in jazz.
double backbeat_lateness(StrokeSpan strokes, bool or_pedal);

// The distance between its strokes, whatever that is; NaN if there is no plain one.
double backbeat_period(StrokeSpan strokes);
