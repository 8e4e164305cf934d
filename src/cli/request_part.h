// The flags about parts. A part that they name stays loaded until request_part_cleanup.
#pragma once

#include "engine/exercise/part_coach.h"
#include "engine/exercise/part_round.h"
#include "src/cli/options.h"

const Part *request_part(const Options *options, const char *wanted, Fault *fault);

// Gives the exercise the part of --part, if there is one: as its `own_round`, or put into it.
bool request_plan(const Options *options, bool own_round, Exercise *exercise, Fault *fault);

// After all other flags: takes the click away for --free, and checks that the rest still fits.
bool request_plan_settled(const Options *options, Exercise *exercise, Fault *fault);

void request_part_records(PartRecords *records); // none, with a warning, if the history fails

void request_part_cleanup(void);
