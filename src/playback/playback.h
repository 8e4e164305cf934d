// A take's sound, block by block: the click, and the kit as it was chosen or recorded.
#pragma once

#include "src/formats/tape.h"
#include "src/playback/sounds.h"

typedef struct {
    Render *render;
    bool yields; // the built-in kit gives way to the module's own sound
    Gains gains;
    int64_t frame;
    float left[MAX_BLOCK_FRAMES], right[MAX_BLOCK_FRAMES]; // of the tape
    bool has_tape;
} Playback;

// Clean up either way.
bool playback_init(Playback *playback, const Sounds *sounds, uint32_t rate_hz, bool reveal,
                   Fault *fault);
void playback_cleanup(Playback *playback);

// Reads the tape, or NO_TAPE, for the next block.
bool playback_load(Playback *playback, int tape, uint32_t frames, Fault *fault);

// Renders that block. Returns false if it is silent.
bool playback_next(Playback *playback, const Take *take, uint32_t frames,
                   float *const out[BUS_COUNT]);
