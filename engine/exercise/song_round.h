// Rounds of a song, which are drills with a song's plan.
#pragma once

#include "engine/exercise/drill.h"

enum { LOOP_PASSES = 4 };

// The song's own round: all of it once, or a loop a few times over, with no gap.
Exercise song_round(const SongPlan *plan);

// Puts a song into any drill, which takes its metre and its tempo, and no longer asks for steps of
// its own. A drill that speeds up starts slowly, and steps only between whole loops.
void song_into_drill(Exercise *exercise, const SongPlan *plan);

// The song with no click, for the player to tap its beat. `plan` is the song from its very start.
Exercise song_tapping_round(const SongPlan *plan);

// A part that is long enough is cut to the song's chosen bars, and a shorter one goes round whole.
void song_fit_part(const SongPlan *song, PartPlan *plan);
