// All that the audio thread touches. Private to the core.
#pragma once

#include "src/core/clicker.h"
#include "src/core/core.h"
#include "src/core/queue.h"

typedef struct {
    Cue cue;
    uint32_t round;
} RoundCue;

// The map from beats to frames under the present tempo. A beat's frame is worked out from here and
// never by adding up beats, so rounding does not build up.
typedef struct {
    uint32_t round; // 0 while none plays
    int64_t start_frame;
    double origin_beat, origin_frame; // where the tempo began; the frame counts from the start
    double frames_per_beat;
    Gate gate;
} Timeline;

struct Core {
    uint32_t rate_hz;

    // Shared between the threads. Cues have a queue to themselves because they wait in it until
    // they are due, and a command must not wait behind them.
    Queue commands, cues, events, audio;
    atomic_bool captures_audio;
    _Atomic uint32_t wanted_round;
    _Atomic int64_t next_frame;
    _Atomic uint32_t lost;

    // The audio thread's own.
    bool has_run;
    Timeline timeline;
    Gains gains;
    Voicing voicings[MAX_SOURCES];
    Loan borrowed;
    Clicker clicker;
    AudioChunk filling;
    InstrumentMessage played[MAX_CYCLE_MESSAGES];
    float kit_left[MAX_BLOCK_FRAMES], kit_right[MAX_BLOCK_FRAMES];

    Command command_storage[COMMAND_QUEUE_LENGTH];
    RoundCue cue_storage[CUE_QUEUE_LENGTH];
    Event event_storage[EVENT_QUEUE_LENGTH];
    AudioChunk audio_storage[AUDIO_QUEUE_LENGTH];
};

// Audio thread: tells the control thread, or counts the event as lost.
static inline void core_emit(Core *core, Event event) {
    event.round = core->timeline.round;
    if (!queue_push(&core->events, &event)) {
        core->lost++;
    }
}
