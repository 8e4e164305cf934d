// A mono sound, made ahead of time so that the audio thread only has to add it up.
#pragma once

#include <stdint.h>

typedef struct {
    float *data;
    uint32_t frames;
} Sample;
