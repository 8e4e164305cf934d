#include "engine/exercise/part_round.h"

#include "engine/base/maths.h"
#include "engine/exercise/song_round.h"

#include <stdio.h>

#define SLOWER_SHARE 0.8
#define FREE_WAIT_MS 600000.0 // for a player to begin, and to pause

enum { SHORT_BARS = 4, SLOWEST_FREE = 8 }; // times the written length

static int32_t click_bars(const PartPlan *plan) {
    return plan->bars * ((SHORT_BARS + plan->bars - 1) / plan->bars);
}

int32_t part_usual_bars(const PartPlan *plan) {
    return plan->bars > SHORT_BARS || plan->part->keys ? plan->bars : 2 * click_bars(plan);
}

Exercise part_round(const PartPlan *plan) {
    const Part *part = plan->part;
    Exercise exercise =
        drill_plain(part->bpm, click_bars(plan), plan->bars > SHORT_BARS ? 0 : click_bars(plan));
    snprintf(exercise.name, sizeof exercise.name, "%s", part->name);
    snprintf(exercise.about, sizeof exercise.about, "%s", *part->about ? part->about : part->title);
    snprintf(exercise.title, sizeof exercise.title, "%s",
             strlen(part->title) < NAME_SIZE ? part->title : part->name);
    part_into_drill(&exercise, plan);
    return exercise;
}

void part_into_drill(Exercise *exercise, const PartPlan *plan) {
    const Part *part = plan->part;
    const int32_t steps = part_steps_per_beat(part->notes.items, part->notes.count);
    exercise->plan = *plan;
    drill_set_metre(exercise, part->metre);
    exercise->drill.scoring = SCORING_AUTO;
    for (size_t i = 0; i < exercise->drill.block_count; i++) {
        DrillBlock *block = &exercise->drill.blocks[i];
        block->grid.every_step = false;
        block->grid.subdivision =
            block->gate_ms > 0 ? (int32_t)clamp(steps, 1, MAX_STEPS_PER_BEAT) : 0;
    }
}

void part_set_free(Exercise *exercise, int32_t bars) {
    const double waiting_bars =
        FREE_WAIT_MS * exercise->bpm / MS_PER_MINUTE / exercise->metre.beats;
    DrillBlock muted = drill_block(SECTION_CLICK, SLOWEST_FREE * bars + (int32_t)waiting_bars);
    muted.mute_pct = muted.end_mute_pct = 100;
    exercise->drill = (Drill){.repeats = 1, .block_count = 1, .blocks = {muted}};
    exercise->plan.free_bars = bars;
    exercise->plan.guide = GUIDE_NEVER;
    exercise->return_bars = 0;
}

Exercise part_round_of_worst(const Exercise *played, const PartJudgement *judgement) {
    PartPlan plan = played->plan;
    plan.free_bars = 0;
    if (judgement->worst_bars[0]) {
        plan.first_bar = judgement->worst_bars[0] - 1;
        plan.bars = 1;
    }
    for (int i = 1; i < WORST_BARS && judgement->worst_bars[i]; i++) {
        const int32_t bar = judgement->worst_bars[i] - 1;
        plan.bars += bar == plan.first_bar - 1 || bar == plan.first_bar + plan.bars;
        plan.first_bar -= bar == plan.first_bar - 1;
    }
    Exercise exercise = part_round(&plan);
    if (played->song.song && played->plan.part == played->song.song->part) {
        song_into_drill(&exercise, &(SongPlan){played->song.song, plan.first_bar, plan.bars});
    }
    const double bpm = isnan(judgement->free_bpm) ? played->bpm : judgement->free_bpm;
    exercise.bpm = drill_nearest_bpm(&exercise, round(SLOWER_SHARE * bpm));
    exercise.return_bars = played->return_bars;
    exercise.altered = true;
    return exercise;
}
