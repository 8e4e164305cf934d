#include "src/formats/audio_reader.h"

#include "engine/base/capacity.h"
#include "engine/base/maths.h"
#include "midi/hush.h"

#include <errno.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LOUDEST 16.0F             // that a floating-point sample is believed
#define LOOSE_END_S 1.0           // by which a compressed file's stated length may be out
#define STREAMED_BYTES 0x7F000000 // a WAV that was written to a pipe claims about 2 or 4 GiB

enum { MOST_CHANNELS = 16, READ_FRAMES = 1024 };

struct AudioReader {
    SNDFILE *file;
    SF_INFO info;
    off_t bytes;
    int64_t frame;
    bool ended;
    char path[PATH_SIZE];
    float interleaved[READ_FRAMES * MOST_CHANNELS];
};

static bool open_file(AudioReader *reader, Fault *fault) {
    struct stat facts;
    if (stat(reader->path, &facts) != 0 || access(reader->path, R_OK) != 0) {
        return FAIL(fault, "cannot read %s: %s", reader->path, strerror(errno));
    }
    reader->bytes = facts.st_size;
    const int hushed = hush(); // the MP3 decoder prints
    reader->file = sf_open(reader->path, SFM_READ, &reader->info);
    unhush(hushed);
    const SF_INFO *info = &reader->info;
    if (!reader->file) {
        return FAIL(fault,
                    "cannot read %s: it is damaged, or is no WAV, FLAC, Ogg or MP3; convert it to "
                    "one of those",
                    reader->path);
    }
    return (info->channels <= MOST_CHANNELS && info->samplerate >= MIN_RATE_HZ &&
            info->samplerate <= MAX_RATE_HZ) ||
           FAIL(fault, "%s has %d channels at %d Hz; save it as ordinary mono or stereo",
                reader->path, info->channels, info->samplerate);
}

AudioReader *audio_reader_open(const char *path, AudioFacts *facts, Fault *fault) {
    AudioReader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        return FAIL_MEMORY_NULL(fault);
    }
    snprintf(reader->path, sizeof reader->path, "%s", path);
    if (!open_file(reader, fault)) {
        audio_reader_close(reader);
        return NULL;
    }
    *facts = (AudioFacts){(uint32_t)reader->info.samplerate, reader->info.frames};
    return reader;
}

void audio_reader_close(AudioReader *reader) {
    if (reader && reader->file) {
        sf_close(reader->file);
    }
    free(reader);
}

void audio_reader_seek(AudioReader *reader, int64_t frame) {
    const int64_t within = frame > 0 ? frame : 0;
    reader->frame = frame;
    reader->ended = sf_seek(reader->file, within, SEEK_SET) != within;
}

static float sane(float value) {
    return fabsf(value) < LOUDEST ? value : 0;
}

// Channels past the front two go to both sides.
static void to_stereo(const AudioReader *reader, float *left, float *right, uint32_t frames) {
    const int channels = reader->info.channels;
    const float *in = reader->interleaved;
    for (uint32_t i = 0; i < frames; i++, in += channels) {
        float others = 0;
        for (int channel = 2; channel < channels; channel++) {
            others += in[channel] / 2;
        }
        left[i] = sane(in[0] + others);
        right[i] = sane(in[channels > 1] + others);
    }
}

uint32_t audio_reader_read(AudioReader *reader, float *left, float *right, uint32_t frames) {
    memset(left, 0, frames * sizeof *left);
    memset(right, 0, frames * sizeof *right);
    uint32_t done = (uint32_t)clamp((double)-reader->frame, 0, frames);
    while (done < frames && !reader->ended) {
        const uint32_t wanted = (uint32_t)fmin(frames - done, READ_FRAMES);
        const uint32_t read = (uint32_t)sf_readf_float(reader->file, reader->interleaved, wanted);
        to_stereo(reader, left + done, right + done, read);
        reader->ended = read < wanted;
        done += read;
    }
    reader->frame += done;
    return done;
}

// libsndfile takes a WAV that was cut short for a shorter one.
static bool is_cut_wav(const AudioReader *reader) {
    SF_CHUNK_INFO data = {.id = "data", .id_size = 4};
    const SF_CHUNK_ITERATOR *chunk = sf_get_chunk_iterator(reader->file, &data);
    return chunk && sf_get_chunk_size(chunk, &data) == 0 && data.datalen > reader->bytes &&
           data.datalen < STREAMED_BYTES;
}

bool audio_reader_check_end(AudioReader *reader, Fault *fault) {
    const double seconds = (double)reader->frame / reader->info.samplerate;
    const bool whole =
        sf_error(reader->file) == SF_ERR_NO_ERROR && !is_cut_wav(reader) &&
        seconds + LOOSE_END_S > (double)reader->info.frames / reader->info.samplerate;
    return whole ||
           FAIL(fault, "%s is damaged: only %d:%02d of it can be read; copy or convert it again",
                reader->path, (int)seconds / 60, (int)seconds % 60);
}

bool audio_read_sample(const char *path, double most_s, Sample *sample, uint32_t *rate_hz,
                       Fault *fault) {
    AudioFacts facts;
    AudioReader *reader = audio_reader_open(path, &facts, fault);
    if (!reader) {
        return false;
    }
    const uint32_t most_frames = (uint32_t)(most_s * facts.rate_hz);
    float *both = calloc(2 * (size_t)most_frames, sizeof *both);
    *rate_hz = facts.rate_hz;
    *sample =
        (Sample){both, both ? audio_reader_read(reader, both, both + most_frames, most_frames) : 0};
    for (uint32_t i = 0; both && i < sample->frames; i++) {
        both[i] = (both[i] + both[most_frames + i]) / 2;
    }
    audio_reader_close(reader);
    return both || FAIL_MEMORY(fault);
}
