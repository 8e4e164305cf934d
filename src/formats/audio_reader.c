#include "src/formats/audio_reader.h"

#include "engine/base/capacity.h"

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>

enum { MOST_CHANNELS = 16 };

bool audio_read_sample(const char *path, double most_s, Sample *sample, uint32_t *rate_hz,
                       Fault *fault) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file) {
        return FAIL(fault, "cannot read %s: %s", path, sf_strerror(NULL));
    }
    if (info.channels > MOST_CHANNELS || info.samplerate < MIN_RATE_HZ ||
        info.samplerate > MAX_RATE_HZ) {
        sf_close(file);
        return FAIL(fault, "%s has %d channels at %d Hz; save it as ordinary mono or stereo", path,
                    info.channels, info.samplerate);
    }
    const uint32_t most_frames = (uint32_t)(most_s * info.samplerate);
    *rate_hz = (uint32_t)info.samplerate;
    *sample = (Sample){calloc(most_frames, sizeof(float)), 0};
    float frame[MOST_CHANNELS];
    for (; sample->data && sample->frames < most_frames && sf_readf_float(file, frame, 1) == 1;
         sample->frames++) {
        for (int channel = 0; channel < info.channels; channel++) {
            sample->data[sample->frames] +=
                isfinite(frame[channel]) ? frame[channel] / (float)info.channels : 0;
        }
    }
    sf_close(file);
    return sample->data || FAIL_MEMORY(fault);
}
