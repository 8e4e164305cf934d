#include "engine/exercise/drill.h"

#include "engine/base/maths.h"

DrillBlock drill_block(SectionKind kind, int32_t bars) {
    return (DrillBlock){
        .kind = kind, .bars = bars, .bpm_pct = 100, .end_bpm_pct = 100, .grid.swing = 0.5};
}

Drill drill_plain(double bpm, int32_t audible_bars, int32_t silent_bars) {
    return (Drill){
        .bpm = bpm,
        .metre = {4, 4},
        .count_in_beats = COUNT_IN_ONE_BAR,
        .repeats = 1,
        .block_count = 2,
        .blocks = {drill_block(SECTION_CLICK, audible_bars),
                   drill_block(SECTION_SILENT, silent_bars)},
    };
}

static bool is_steady(const DrillBlock *block) {
    return block->metre.beats == 0 && block->bpm_pct == 100 && block->end_bpm_pct == 100;
}

bool drill_is_plain(const Drill *drill) {
    const DrillBlock *blocks = drill->blocks;
    return drill->repeats == 1 && drill->block_count == 2 && blocks[0].kind == SECTION_CLICK &&
           blocks[1].kind == SECTION_SILENT && blocks[1].bars > 0 && is_steady(&blocks[0]) &&
           is_steady(&blocks[1]);
}

bool drill_is_adaptive(const Drill *drill) {
    return drill->hold_score > 0 && (drill->step_bpm != 0 || drill->step_gap_bars != 0);
}

bool drill_wants_seed(const Drill *drill) {
    bool mutes = false;
    for (size_t i = 0; i < drill->block_count; i++) {
        mutes = mutes || drill->blocks[i].mute_pct > 0 || drill->blocks[i].end_mute_pct > 0;
    }
    return mutes || scoring_is_game(drill->scoring) || (drill->coached && !drill->altered) ||
           drill->high_bpm > drill->bpm;
}

void drill_set_seed(Drill *drill, uint64_t seed) {
    drill->seeded = true;
    drill->seed = seed;
    if (drill->high_bpm > drill->bpm) {
        drill->drawn_from_bpm[0] = drill->bpm;
        drill->drawn_from_bpm[1] = drill->high_bpm;
        drill->bpm = target_pick_bpm(seed, (int32_t)drill->bpm, (int32_t)drill->high_bpm);
        drill->high_bpm = 0;
    }
}

void drill_adopt(Drill *drill, double bpm, Metre metre) {
    drill->bpm = bpm;
    drill->drawn_from_bpm[0] = drill->drawn_from_bpm[1] = 0;
    drill->metre = metre;
    drill->step_bpm = 0;
    for (size_t i = 0; i < drill->block_count; i++) {
        DrillBlock *block = &drill->blocks[i];
        const int32_t length = block->pattern.length;
        block->metre = (Metre){0};
        block->bpm_pct = block->end_bpm_pct = 100;
        if (length && length % metre.beats != 0 && metre.beats % length != 0) {
            block->pattern.length = 0;
        }
    }
}

void drill_bound(Drill *drill) {
    enum { PASSES = 2 };
    drill->repeats = drill->repeats == REPEAT_ENDLESS ? PASSES : drill->repeats;
}

// What a part comes to after the drill has taken `steps` steps.
static Section section_of(const Drill *drill, const DrillBlock *block, int32_t steps) {
    const double bpm = drill->bpm + steps * drill->step_bpm;
    const Metre metre = block->metre.beats ? block->metre : drill->metre;
    const double grown = block->kind == SECTION_CLICK ? 0 : (double)steps * drill->step_gap_bars;
    // A tempo that comes from a file may lie outside the usual range, and is only scored against.
    const double low_bpm = fmin(MIN_BPM, drill->bpm);
    const double high_bpm = fmax(MAX_BPM, drill->bpm);
    return (Section){
        .kind = block->kind,
        .beats = (int32_t)fmin(block->bars + grown, fmax(block->bars, MAX_BARS)) * metre.beats,
        .metre = metre,
        .bpm = clamp(bpm * (block->bpm_pct / 100), low_bpm, high_bpm),
        .end_bpm = clamp(bpm * (block->end_bpm_pct / 100), low_bpm, high_bpm),
        .mute_pct = block->mute_pct,
        .end_mute_pct = block->end_mute_pct,
        .grid = block->grid,
        .gate_ms = block->gate_ms,
        .pattern = block->pattern,
    };
}

Target drill_target(const Drill *drill) {
    const Section opening = section_of(drill, &drill->blocks[0], 0);
    Target target = {
        .bpm = opening.bpm, .metre = opening.metre, .seeded = drill->seeded, .seed = drill->seed};
    for (size_t i = 0; i < drill->block_count && target.silent_bars == 0; i++) {
        const DrillBlock *block = &drill->blocks[i];
        *(block->kind == SECTION_CLICK ? &target.audible_bars : &target.silent_bars) += block->bars;
    }
    return target;
}

// The count-in and the return bars are the ordinary click.
static bool append_frame(Schedule *schedule, SectionKind kind, int32_t beats, Metre metre,
                         double bpm) {
    const Section section = {.kind = kind,
                             .beats = beats,
                             .metre = metre,
                             .bpm = bpm,
                             .end_bpm = bpm,
                             .grid.swing = 0.5};
    return beats == 0 || schedule_append(schedule, section);
}

static bool append_count_in(const Drill *drill, Schedule *schedule) {
    const Target target = drill_target(drill);
    const int32_t beats =
        drill->count_in_beats == COUNT_IN_ONE_BAR ? target.metre.beats : drill->count_in_beats;
    schedule->seed = drill->seed;
    return append_frame(schedule, SECTION_COUNT_IN, beats, target.metre, target.bpm);
}

static bool append_return(const Drill *drill, Schedule *schedule) {
    const Section last = *ARRAY_LAST(&schedule->sections);
    // A rest is judged by the stroke after it, so the click has to come back to be played to.
    const int32_t bars =
        last.kind == SECTION_REST && drill->return_bars == 0 ? 1 : drill->return_bars;
    return !section_is_gap(&last) || append_frame(schedule, SECTION_RETURN, bars * last.metre.beats,
                                                  last.metre, last.end_bpm);
}

// A metronome that runs for hours is one section that grows, and so takes no more memory.
static bool is_seamless(const Drill *drill) {
    const DrillBlock *block = &drill->blocks[0];
    const int32_t beats = block->bars * drill->metre.beats;
    return drill->repeats == REPEAT_ENDLESS && drill->block_count == 1 && drill->step_bpm == 0 &&
           is_steady(block) && block->mute_pct == block->end_mute_pct &&
           (block->pattern.length == 0 || beats % block->pattern.length == 0);
}

bool drill_extend(const Drill *drill, DrillProgress *progress, bool held, Schedule *schedule) {
    if (progress->passes == 0 && !append_count_in(drill, schedule)) {
        return false;
    }
    if (progress->passes > 0) {
        progress->steps += held;
        progress->pass_start_beat = schedule_end_beat(schedule);
    }
    for (size_t i = 0; i < drill->block_count; i++) {
        const Section section = section_of(drill, &drill->blocks[i], progress->steps);
        if (progress->passes > 0 && is_seamless(drill)) {
            ARRAY_LAST(&schedule->sections)->beats += section.beats;
        } else if (section.beats > 0 && !schedule_append(schedule, section)) {
            return false;
        }
    }
    progress->passes++;
    progress->finished =
        progress->passes == drill->repeats || schedule_end_beat(schedule) >= MAX_ROUND_BEATS;
    return !progress->finished || append_return(drill, schedule);
}

bool drill_unroll(const Drill *drill, Schedule *schedule) {
    for (DrillProgress progress = {0}; !progress.finished;) {
        if (!drill_extend(drill, &progress, true, schedule)) {
            return false;
        }
    }
    return true;
}
