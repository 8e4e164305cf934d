#include "src/files/audio_file.h"

#include "engine/maths.h"
#include "src/files/text.h"

#include <sndfile.h>
#include <string.h>

enum { MOST_SAMPLES = 2 * MAX_BLOCK_FRAMES };

// A plain WAV's sizes wrap without a word at 4 GiB. The margin is for its headers.
#define PLAIN_WAV_BYTES (0x100000000LL - (1 << 20))

struct AudioFile {
    SNDFILE *handle;
    AudioFormat format;
    char path[PATH_SIZE];
    bool zeroed;
    union {
        short shorts[MOST_SAMPLES];
        int ints[MOST_SAMPLES];
        float floats[MOST_SAMPLES];
    } samples;
};

static int container_of(const AudioPlan *plan) {
    if (text_ends_with(plan->path, ".flac")) {
        return SF_FORMAT_FLAC;
    }
    const int64_t frame_bytes = plan->format.channels * plan->format.bits / 8;
    return plan->most_frames > PLAIN_WAV_BYTES / frame_bytes ? SF_FORMAT_RF64 : SF_FORMAT_WAV;
}

static void set_markers(SNDFILE *handle, const AudioPlan *plan) {
    typedef SF_CUES_VAR(MAX_MARKERS) Cues;
    Cues *cues = calloc(1, sizeof *cues);
    for (; cues && cues->cue_count < plan->marker_count; cues->cue_count++) {
        const uint32_t frame = (uint32_t)plan->markers[cues->cue_count];
        cues->cue_points[cues->cue_count] = (SF_CUE_POINT){.indx = (int32_t)cues->cue_count + 1,
                                                           .position = frame,
                                                           .fcc_chunk = 0x61746164 /* "data" */,
                                                           .sample_offset = frame};
    }
    if (cues) {
        sf_command(handle, SFC_SET_CUE, cues, sizeof *cues);
    }
    free(cues);
}

AudioFile *audio_file_open(const AudioPlan *plan, Fault *fault) {
    const AudioFormat format = plan->format;
    const int container = container_of(plan);
    const int encoding = format.bits == 16   ? SF_FORMAT_PCM_16
                         : format.bits == 24 ? SF_FORMAT_PCM_24
                                             : SF_FORMAT_FLOAT;
    if (container == SF_FORMAT_FLAC && encoding == SF_FORMAT_FLOAT) {
        fault_set(fault, STATUS_USAGE, "FLAC holds no floating point; use 16 or 24 bits for %s",
                  plan->path);
        return NULL;
    }
    AudioFile *file = calloc(1, sizeof *file);
    if (!file) {
        return FAIL_MEMORY_NULL(fault);
    }
    SF_INFO info = {.samplerate = (int)format.rate_hz,
                    .channels = format.channels,
                    .format = container | encoding};
    file->handle = sf_open_fd(plan->descriptor, SFM_WRITE, &info, SF_FALSE);
    if (!file->handle) {
        free(file);
        return FAIL_NULL(fault, "cannot write %s: %s", plan->path, sf_strerror(NULL));
    }
    file->format = format;
    TEXT_COPY(file->path, plan->path);
    if (container == SF_FORMAT_WAV && plan->marker_count) {
        set_markers(file->handle, plan);
    }
    if (container == SF_FORMAT_RF64) {
        sf_command(file->handle, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
    } else if (encoding == SF_FORMAT_FLOAT) {
        // The PEAK chunk holds the time of day. This call toggles it, and only float WAV starts
        // with one.
        sf_command(file->handle, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    }
    return file;
}

// libsndfile's own conversion wraps around, or with clipping on, rounds silence unevenly.
static int quantise(float value, float full_scale) {
    return (int)lrintf(fminf(fmaxf(value * full_scale, -full_scale), full_scale - 1));
}

static void convert(AudioFile *file, const float *in, size_t channel, uint32_t frames) {
    const size_t stride = (size_t)file->format.channels;
    const int32_t bits = file->format.bits;
    for (size_t i = 0, at = channel; i < frames; i++, at += stride) {
        if (bits == 16) {
            file->samples.shorts[at] = (short)quantise(in[i], 0x1p15F);
        } else if (bits == 24) {
            file->samples.ints[at] = quantise(in[i], 0x1p23F) * 256;
        } else {
            file->samples.floats[at] = in[i];
        }
    }
}

bool audio_file_write(AudioFile *file, const float *left, const float *right, uint32_t frames,
                      Fault *fault) {
    if (left) {
        convert(file, left, 0, frames);
        if (file->format.channels == 2) {
            convert(file, right, 1, frames);
        }
    } else if (!file->zeroed) {
        memset(&file->samples, 0, sizeof file->samples);
    }
    file->zeroed = !left;

    const int32_t bits = file->format.bits;
    const sf_count_t written =
        bits == 16   ? sf_writef_short(file->handle, file->samples.shorts, frames)
        : bits == 24 ? sf_writef_int(file->handle, file->samples.ints, frames)
                     : sf_writef_float(file->handle, file->samples.floats, frames);
    // The count is the only sign of a full disk: closing reports success all the same.
    return (written == frames && sf_error(file->handle) == SF_ERR_NO_ERROR) ||
           FAIL(fault, "cannot write %s: %s", file->path, sf_strerror(file->handle));
}

void audio_file_checkpoint(AudioFile *file) {
    sf_command(file->handle, SFC_UPDATE_HEADER_NOW, NULL, 0);
}

bool audio_file_close(AudioFile *file, bool ok, Fault *fault) {
    if (!file) {
        return false;
    }
    const int error = sf_close(file->handle);
    if (ok && error != SF_ERR_NO_ERROR) {
        ok = FAIL(fault, "cannot finish %s: %s", file->path, sf_error_number(error));
    }
    free(file);
    return ok;
}
