// Each stage pulls from the one before: the file, a resampler, Rubber Band, and another resampler.
#include "src/playback/stretcher.h"

#include "engine/base/maths.h"
#include "src/formats/audio_reader.h"

#include <rubberband/rubberband-c.h>
#include <soxr.h>
#include <stdlib.h>

#define RUN_UP_MS 250.0 // in which the decoder and the filters settle

// Below that rate Rubber Band's windows grow long and move the attacks; above, it only costs more.
enum { BLOCK_FRAMES = 512, STRETCHED_HZ = 48000 };

// The finer engine keeps attacks in place, and with one window it is three times as fast.
#define OPTIONS                                                                                    \
    (RubberBandOptionProcessRealTime | RubberBandOptionEngineFiner | RubberBandOptionWindowShort | \
     RubberBandOptionChannelsTogether | RubberBandOptionThreadingNever)

typedef void (*Stage)(Stretcher *stretcher, float *left, float *right, uint32_t frames);

typedef struct {
    soxr_t soxr; // NULL where the rates agree
    Stretcher *owner;
    Stage before;
    float left[BLOCK_FRAMES], right[BLOCK_FRAMES];
    const float *sides[2];
} Resampler;

struct Stretcher {
    AudioReader *reader;
    uint32_t file_hz, rate_hz;
    Resampler inner, outer;
    RubberBandState band; // NULL at the file's own speed
};

static size_t supply(void *context, soxr_in_t *data, size_t wanted) {
    Resampler *resampler = context;
    resampler->before(resampler->owner, resampler->left, resampler->right, (uint32_t)wanted);
    *data = (soxr_in_t)resampler->sides;
    return wanted;
}

static bool resampler_reset(Resampler *resampler, Stretcher *owner, Stage before, uint32_t from_hz,
                            uint32_t to_hz) {
    // When it pulls its input, soxr 0.1.3 crashes on an output that is not interleaved.
    const soxr_io_spec_t split = soxr_io_spec(SOXR_FLOAT32_S, SOXR_FLOAT32_I);
    soxr_delete(resampler->soxr);
    *resampler = (Resampler){
        from_hz == to_hz ? NULL : soxr_create(from_hz, to_hz, 2, NULL, &split, NULL, NULL), owner,
        before, .sides = {resampler->left, resampler->right}};
    return from_hz == to_hz || (resampler->soxr && !soxr_set_input_fn(resampler->soxr, supply,
                                                                      resampler, BLOCK_FRAMES));
}

static void resample(Resampler *resampler, float *left, float *right, uint32_t frames) {
    if (resampler->soxr) {
        float both[BLOCK_FRAMES][2] = {0};
        soxr_output(resampler->soxr, both, frames);
        for (uint32_t i = 0; i < frames; i++) {
            left[i] = both[i][0];
            right[i] = both[i][1];
        }
    } else {
        resampler->before(resampler->owner, left, right, frames);
    }
}

static void decode(Stretcher *stretcher, float *left, float *right, uint32_t frames) {
    audio_reader_read(stretcher->reader, left, right, frames);
}

static void stretch(Stretcher *stretcher, float *left, float *right, uint32_t frames) {
    if (!stretcher->band) {
        resample(&stretcher->inner, left, right, frames);
        return;
    }
    while (rubberband_available(stretcher->band) < (int)frames) {
        float in[2][BLOCK_FRAMES];
        resample(&stretcher->inner, in[0], in[1], BLOCK_FRAMES);
        rubberband_process(stretcher->band, (const float *[]){in[0], in[1]}, BLOCK_FRAMES, false);
    }
    rubberband_retrieve(stretcher->band, (float *[]){left, right}, frames);
}

void stretcher_read(Stretcher *stretcher, float *left, float *right, uint32_t frames) {
    for (uint32_t done = 0; done < frames; done += BLOCK_FRAMES) {
        resample(&stretcher->outer, left + done, right + done,
                 (uint32_t)fmin(frames - done, BLOCK_FRAMES));
    }
}

static void drop_band(Stretcher *stretcher) {
    if (stretcher->band) {
        rubberband_delete(stretcher->band);
    }
    stretcher->band = NULL;
}

bool stretcher_seek(Stretcher *stretcher, double ms, double early_frames, double speed,
                    Fault *fault) {
    const uint32_t work_hz = speed == 1 ? stretcher->rate_hz : STRETCHED_HZ;
    drop_band(stretcher);
    if (!resampler_reset(&stretcher->inner, stretcher, decode, stretcher->file_hz, work_hz) ||
        !resampler_reset(&stretcher->outer, stretcher, stretch, work_hz, stretcher->rate_hz)) {
        return FAIL_MEMORY(fault);
    }
    // Rubber Band's output lags by its delay, for an input that has had its padding.
    double pad_ms = 0;
    double delay_ms = 0;
    if (speed != 1) {
        stretcher->band = rubberband_new(work_hz, 2, OPTIONS, 1 / speed, 1);
        pad_ms = 1000.0 * rubberband_get_preferred_start_pad(stretcher->band) / work_hz;
        delay_ms = 1000.0 * rubberband_get_start_delay(stretcher->band) / work_hz;
    }
    // Each pass of a loop starts on the same frame of the file, and so is stretched alike.
    const double early_ms = 1000 * early_frames / stretcher->rate_hz;
    const double run_up_ms = RUN_UP_MS * (1 + round(early_ms * speed / RUN_UP_MS));
    const int64_t first = nearest((ms - run_up_ms - pad_ms) * stretcher->file_hz / 1000);
    const double ahead_ms =
        (ms - pad_ms - 1000.0 * (double)first / stretcher->file_hz) / speed + delay_ms - early_ms;
    audio_reader_seek(stretcher->reader, first);
    for (int64_t left = nearest(ahead_ms * stretcher->rate_hz / 1000); left > 0;
         left -= BLOCK_FRAMES) {
        float unused[2][BLOCK_FRAMES];
        stretcher_read(stretcher, unused[0], unused[1], (uint32_t)fmin((double)left, BLOCK_FRAMES));
    }
    return true;
}

Stretcher *stretcher_new(const char *path, uint32_t rate_hz, Fault *fault) {
    AudioFacts facts;
    AudioReader *reader = audio_reader_open(path, &facts, fault);
    Stretcher *stretcher = reader ? calloc(1, sizeof *stretcher) : NULL;
    if (!stretcher) {
        audio_reader_close(reader);
        return reader ? FAIL_MEMORY_NULL(fault) : NULL;
    }
    stretcher->reader = reader;
    stretcher->file_hz = facts.rate_hz;
    stretcher->rate_hz = rate_hz;
    return stretcher;
}

void stretcher_free(Stretcher *stretcher) {
    if (stretcher) {
        audio_reader_close(stretcher->reader);
        soxr_delete(stretcher->inner.soxr);
        soxr_delete(stretcher->outer.soxr);
        drop_band(stretcher);
    }
    free(stretcher);
}
