// A mono sound, made ahead of time so that the audio thread only has to add it up.
#pragma once

#include <math.h>
#include <stdint.h>

typedef struct {
    float *data;
    uint32_t frames;
} Sample;

static inline float sample_peak(Sample sample) {
    float peak = 0;
    for (uint32_t i = 0; i < sample.frames; i++) {
        peak = fabsf(sample.data[i]) > peak ? fabsf(sample.data[i]) : peak;
    }
    return peak;
}
