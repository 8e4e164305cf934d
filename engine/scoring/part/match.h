// Pairs hits with written notes, following the player through drift, slips and restarts.
#pragma once

#include "engine/scoring/part/judgement.h"
#include "engine/scoring/performance.h"

// Fills in the notes, as far as their fate, hit, leg, lateness and grace notes, and the extras and
// slips. Only the notes from `from_beat` up to `until_beat` are looked for. Set the plan, and zero
// the rest. False when memory runs out.
bool part_match(PartJudgement *judgement, const Performance *performance, int32_t from_beat,
                int32_t until_beat);

// A time in the beats that lateness is measured in.
double part_clock_beat(const PartPlan *plan, const Performance *performance, double ms);
