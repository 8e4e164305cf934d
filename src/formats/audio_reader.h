// Reads any file that libsndfile knows.
#pragma once

#include "engine/base/fault.h"
#include "src/sounds/sample.h"

typedef struct AudioReader AudioReader;

typedef struct {
    uint32_t rate_hz;
    int64_t frames; // as its header has it
} AudioFacts;

AudioReader *audio_reader_open(const char *path, AudioFacts *facts, Fault *fault);
void audio_reader_close(AudioReader *reader);

// To any frame, also one before the start.
void audio_reader_seek(AudioReader *reader, int64_t frame);

// Fills both channels, with silence outside the file. Returns the frames that were not past its
// end.
uint32_t audio_reader_read(AudioReader *reader, float *left, float *right, uint32_t frames);

// After reading to the end: whether that was the end that the file promised.
bool audio_reader_check_end(AudioReader *reader, Fault *fault);

// Mixes the first `most_s` seconds to mono. The caller frees the sample's data.
bool audio_read_sample(const char *path, double most_s, Sample *sample, uint32_t *rate_hz,
                       Fault *fault);
