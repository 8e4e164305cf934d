// Reading audio back, and finding where its sounds start.
#pragma once

#include "tests/support/test.h"

typedef struct {
    float *samples; // of the first channel
    size_t frames;
    int rate_hz, channels, format;
} Audio;

Audio audio_read(const char *path);

// The frames where sound follows at least 20 frames of exact silence, or opens the audio.
Numbers audio_onsets(const float *samples, size_t frames);

// A rough pitch: how often the signal changes sign in `frames`.
int audio_crossings(const float *samples, size_t frames);

float audio_peak(const float *samples, size_t frames);
