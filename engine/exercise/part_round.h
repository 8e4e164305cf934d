// Rounds of a written part, which are drills with a plan.
#pragma once

#include "engine/exercise/drill.h"

// The part's own round, at its tempo: a short one goes round with the click and then as long
// without, and a long one is played once with the click.
Exercise part_round(const PartPlan *plan);

// Puts a part into any drill, which takes its metre and no longer asks for steps of its own.
void part_into_drill(Exercise *exercise, const PartPlan *plan);

// Takes all of the click away: the part is to be played for `bars`, at any tempo.
void part_set_free(Exercise *exercise, int32_t bars);

int32_t part_usual_bars(const PartPlan *plan); // of its own round, in all

// The worst bar of a take and its bad neighbours, more slowly; all of it where no bar stood out.
Exercise part_round_of_worst(const Exercise *played, const PartJudgement *judgement);
