// All that the plugin's audio thread touches. That thread is also the core's control thread, so
// every array of the take has all its room from the start.
#pragma once

#include "src/core/follower.h"
#include "src/core/round.h"
#include "src/lv2/plugin/ports.h"

#include <lv2/urid/urid.h>
#include <lv2/worker/worker.h>

enum { PLUGIN_MESSAGES = 1 << 17, PLUGIN_TEMPOS = 1 << 15, PLUGIN_SECTIONS = 4 };

typedef enum {
    URID_MIDI,
    URID_OBJECT,
    URID_BLANK,
    URID_POSITION,
    URID_FLOAT,
    URID_DOUBLE,
    URID_INT,
    URID_LONG,
    URID_SPEED,
    URID_FRAME,
    URID_BPM,
    URID_BAR_BEAT,
    URID_BAR_BEATS,
    URID_BEAT_UNIT,
    URID_COUNT
} Urid;

// While it is scoring, the take is the worker's.
typedef enum { PHASE_IDLE, PHASE_PLAYING, PHASE_SCORING } Phase;

typedef struct {
    float score, drift_ms, tempo_bpm;
} Figures;

typedef struct {
    void *ports[PORT_COUNT];
    LV2_URID urids[URID_COUNT];
    const LV2_Worker_Schedule *worker;
    Core *core;
    uint32_t rate_hz;
    int64_t frame;
    Follower host;
    uint32_t host_revisions; // as the round began

    Phase phase;
    bool follows;
    Round round;
    Figures figures;
    uint32_t rounds;

    CycleMessage messages[MAX_CYCLE_MESSAGES];
    uint32_t message_count;
    float through[2][MAX_BLOCK_FRAMES]; // a copy, since a host may use one buffer for in and out
} Trainer;

// Audio thread.
void trainer_run(LV2_Handle handle, uint32_t frames);
