// A schedule spelled out as the fixed-size instructions that the real-time core follows.
#pragma once

#include "engine/schedule.h"

typedef enum { CUE_TEMPO, CUE_GATE, CUE_CLICK } CueKind;

typedef struct {
    Grid grid;
    double window_ms; // 0 opens the gate
} Gate;

typedef struct {
    double beat;
    CueKind kind;
    union {
        double bpm;
        Gate gate;
        ClickLevel level;
    };
} Cue;

enum { MAX_CUES_PER_BEAT = MAX_STEPS_PER_BEAT + 2 };

// Writes the cues of one beat of the schedule, in order, and returns how many. The schedule's first
// cue is always a tempo. With `reveal`, the click goes on where the player did not hear it.
size_t cues_of_beat(const Schedule *schedule, int32_t beat, bool reveal,
                    Cue cues[MAX_CUES_PER_BEAT]);
