#include "engine/exercise/song_round.h"

#include <math.h>
#include <stdio.h>

#define TRAINER_SHARE 0.7 // of the song's tempo

Exercise song_round(const SongPlan *plan) {
    const Song *song = plan->song;
    Exercise exercise = drill_plain(0, plan->bars, 0);
    exercise.drill.repeats = plan->bars < song->bars ? LOOP_PASSES : 1;
    exercise.home_made = true;
    snprintf(exercise.name, sizeof exercise.name, "%s", song->title);
    snprintf(exercise.title, sizeof exercise.title, "%s", song->title);
    snprintf(exercise.about, sizeof exercise.about, "Play along to %s", phrase_song(plan).text);
    song_into_drill(&exercise, plan);
    return exercise;
}

void song_into_drill(Exercise *exercise, const SongPlan *plan) {
    Drill *drill = &exercise->drill;
    const double own_bpm = song_pace(plan).bpm;
    exercise->song = *plan;
    exercise->bpm =
        drill->step_bpm > 0 ? drill_nearest_bpm(exercise, round(TRAINER_SHARE * own_bpm)) : own_bpm;
    exercise->high_bpm = 0;
    exercise->coached = false;
    drill_set_metre(exercise, plan->song->metre);
    drill->scoring = drill->scoring == SCORING_RE_ENTRY ? drill->scoring : SCORING_AUTO;
    for (size_t i = 0; i < drill->block_count; i++) {
        DrillBlock *block = &drill->blocks[i];
        block->grid.every_step = false;
        block->grid.subdivision = block->gate_ms > 0 ? block->grid.subdivision : 0;
    }
    if (drill->step_bpm != 0 && drill->block_count == 1 && plan->bars < plan->song->bars) {
        drill->blocks[0].bars = (drill->blocks[0].bars + plan->bars - 1) / plan->bars * plan->bars;
    }
}

Exercise song_tapping_round(const SongPlan *plan) {
    Exercise exercise = song_round(plan);
    exercise.drill.count_in_beats = 0;
    exercise.drill.blocks[0].mute_pct = exercise.drill.blocks[0].end_mute_pct = 100;
    return exercise;
}

void song_fit_part(const SongPlan *song, PartPlan *plan) {
    const bool reaches = plan->part->bars >= song->first_bar + song->bars;
    plan->first_bar = reaches ? song->first_bar : 0;
    plan->bars = reaches ? song->bars : plan->part->bars;
}
