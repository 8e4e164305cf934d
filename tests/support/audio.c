#include "tests/support/audio.h"

#include <sndfile.h>

Audio audio_read(const char *path) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    require(file, "cannot read %s: %s", path, sf_strerror(NULL));
    const size_t channels = (size_t)info.channels;
    const Audio audio = {calloc((size_t)info.frames * channels + 1, sizeof(float)),
                         (size_t)info.frames, info.samplerate, info.channels, info.format};
    require(audio.samples, "out of memory");
    assert_int_equal(sf_readf_float(file, audio.samples, info.frames), info.frames);
    sf_close(file);
    for (size_t i = 0; i < audio.frames; i++) {
        audio.samples[i] = audio.samples[i * channels];
    }
    return audio;
}

Numbers audio_onsets(const float *samples, size_t frames) {
    enum { QUIET_FRAMES = 20 };
    Numbers onsets = {0};
    for (size_t i = 0, quiet = QUIET_FRAMES; i < frames; i++) {
        if (samples[i] != 0 && quiet >= QUIET_FRAMES) {
            require(ARRAY_PUSH(&onsets, (double)i), "out of memory");
        }
        quiet = samples[i] == 0 ? quiet + 1 : 0;
    }
    return onsets;
}

int audio_crossings(const float *samples, size_t frames) {
    int crossings = 0;
    for (size_t i = 1; i < frames; i++) {
        crossings += (samples[i] < 0) != (samples[i - 1] < 0);
    }
    return crossings;
}

float audio_peak(const float *samples, size_t frames) {
    float peak = 0;
    for (size_t i = 0; i < frames; i++) {
        peak = fmaxf(peak, fabsf(samples[i]));
    }
    return peak;
}
