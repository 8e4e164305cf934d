// From the click, the kit and any song to the output buses. Audio thread.
#pragma once

#include "src/core/core.h"

// Each is NULL where it is silent.
typedef struct {
    const float *click, *kit_left, *kit_right;
    const float *backing[2], *song[2];
} Stems;

// Writes `frames` frames from frame `from` of each bus that is wanted.
void mix(const Stems *stems, Gains gains, float *const out[BUS_COUNT], uint32_t from,
         uint32_t frames);
