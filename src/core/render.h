// The offline driver: plays a take through a core of its own, as fast as it is asked to. Frame 0 is
// the schedule's first beat, and hits stand where they were scored.
#pragma once

#include "engine/scoring/take.h"
#include "src/core/core.h"

typedef struct {
    uint32_t rate_hz;
    Gains gains;
    bool reveal;         // the click goes on through the silence
    SoundHandoff sounds; // the render owns these
} RenderSetup;

typedef struct Render Render;

// NULL when memory runs out.
Render *render_new(const RenderSetup *setup);
void render_free(Render *render);

// Renders the next `frames` frames into the buses that are not NULL. The take may have grown since
// the last call. `module_left` is NULL without the module's own sound. Returns false if the block
// is silent.
bool render_next(Render *render, const Take *take, uint32_t frames, const float *module_left,
                 const float *module_right, float *const out[BUS_COUNT]);

// Queues a song's sound for the next block, of at most MAX_BLOCK_FRAMES.
void render_add_song(Render *render, const float *left, const float *right, uint32_t frames);

// How far ahead of its block a render reads the take: the instrument's latency.
uint32_t render_lead_frames(const Render *render);

void render_send(Render *render, const Command *command); // for the next block on

// The frames of a take that has ended, with time for its last hit to ring.
int64_t render_length(const Take *take, uint32_t rate_hz);

// The frame of a render at `rate_hz` on which a time in the take falls.
int64_t render_frame_of_ms(const Take *take, uint32_t rate_hz, double ms);
int64_t render_frame_of_beat(const Take *take, uint32_t rate_hz, double beat);
