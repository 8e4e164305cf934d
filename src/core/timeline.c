#include "src/core/timeline.h"

#include "engine/maths.h"

static double exact_frame(const Timeline *timeline, double beat) {
    return timeline->origin_frame + (beat - timeline->origin_beat) * timeline->frames_per_beat;
}

void timeline_begin_cycle(Core *core, int64_t start_frame) {
    const uint32_t wanted = core->wanted_round;
    if (core->timeline.round == wanted) {
        return;
    }
    core->timeline = (Timeline){0};
    const RoundCue *next = queue_peek(&core->cues);
    for (int n = 0; n < CUE_QUEUE_LENGTH && next && next->round < wanted; n++) {
        queue_drop(&core->cues);
        next = queue_peek(&core->cues);
    }
    if (next && next->round == wanted) {
        core->timeline =
            (Timeline){.round = wanted, .start_frame = start_frame, .origin_beat = next->cue.beat};
        core_emit(core, (Event){.kind = EVENT_STARTED, .frame = start_frame});
    }
}

static void change_tempo(Core *core, double beat, double bpm) {
    Timeline *timeline = &core->timeline;
    timeline->origin_frame = exact_frame(timeline, beat);
    timeline->origin_beat = beat;
    timeline->frames_per_beat = 60.0 * core->rate_hz / bpm;
    core_emit(core, (Event){.kind = EVENT_TEMPO, .tempo = {beat, timeline->origin_frame, bpm}});
}

void timeline_advance(Core *core, int64_t block_frame, int64_t until_frame) {
    Timeline *timeline = &core->timeline;
    for (int n = 0; n < CUE_QUEUE_LENGTH; n++) {
        const RoundCue *next = queue_peek(&core->cues);
        if (!next || next->round != timeline->round) {
            return;
        }
        const Cue *cue = &next->cue;
        const int64_t frame = timeline->start_frame + nearest(exact_frame(timeline, cue->beat));
        if (frame >= until_frame) {
            return;
        }
        if (cue->kind == CUE_TEMPO) {
            change_tempo(core, cue->beat, cue->bpm);
        } else if (cue->kind == CUE_GATE) {
            timeline->gate = cue->gate;
        } else if (frame >= block_frame && core->borrowed.click) {
            // A click that fell into a dropout is left out: a late one would mislead.
            clicker_start(&core->clicker, core->borrowed.click->levels[cue->level],
                          (uint32_t)(frame - block_frame));
        }
        queue_drop(&core->cues);
    }
}

bool timeline_admits(const Core *core, int64_t frame) {
    const Timeline *timeline = &core->timeline;
    if (timeline->gate.window_ms <= 0) {
        return true;
    }
    const double since_origin = (double)(frame - timeline->start_frame) - timeline->origin_frame;
    const double beat = timeline->origin_beat + since_origin / timeline->frames_per_beat;
    const double off_frames =
        (beat - grid_nearest(timeline->gate.grid, beat)) * timeline->frames_per_beat;
    return nearest(fabs(off_frames)) <= nearest(timeline->gate.window_ms * core->rate_hz / 1000);
}
