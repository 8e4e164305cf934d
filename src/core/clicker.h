// Plays clicks into one block after another. Audio thread.
#pragma once

#include "src/sounds/click_sound.h"

enum { CLICK_VOICES = 8 };

typedef struct {
    Sample ringing[CLICK_VOICES]; // what is left of each recent click
    uint32_t next_voice;
    uint32_t rendered; // frames of this block
    bool sounded;      // until then, `block` is untouched
    float block[MAX_BLOCK_FRAMES];
} Clicker;

// Starts a click on frame `offset` of this block, which is not before the last one started.
void clicker_start(Clicker *clicker, Sample sample, uint32_t offset);

// Ends the block. Returns its frames, or NULL if all are silent.
float *clicker_finish(Clicker *clicker, uint32_t frames);

// Between blocks: lets go of every sample.
void clicker_reset(Clicker *clicker);
