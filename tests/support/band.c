#include "tests/support/band.h"

#include "engine/base/maths.h"
#include "engine/base/rng.h"
#include "tests/support/test.h"

#include <glib.h>
#include <sndfile.h>

enum { BLOCK_FRAMES = 4096, TICKS = 96 };

static int format_of(const char *path) {
    return g_str_has_suffix(path, ".flac")  ? SF_FORMAT_FLAC | SF_FORMAT_PCM_16
           : g_str_has_suffix(path, ".ogg") ? SF_FORMAT_OGG | SF_FORMAT_VORBIS
           : g_str_has_suffix(path, ".mp3") ? SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III
                                            : SF_FORMAT_WAV | SF_FORMAT_PCM_16;
}

// `s` is the time since the beat.
static double sound_of(const BandSetup *band, size_t beat, double s, double beat_s, Rng *rng) {
    if (!band->full) {
        return s < 0.03 ? 0.5 * cos(TAU * 1500 * s) * exp(-s * 200) : 0;
    }
    const double noise = 2 * rng_uniform(rng) - 1;
    const double drum = beat % 2
                            ? 0.3 * noise * exp(-25 * s)
                            : 0.4 * sin(TAU * (55 * s + 3 * (1 - exp(-40 * s)))) * exp(-18 * s);
    const double bass_hz = beat / 4 % 2 ? 110 : 82;
    return drum + 0.1 * noise * exp(-90 * fmod(s, beat_s / 2)) +
           0.1 * sin(TAU * bass_hz * s) * fmin(1, 80 * s) * fmin(1, 80 * (beat_s - s)) +
           0.02 * noise;
}

Numbers band_record(const char *path, BandSetup band) {
    Numbers beats_ms = {0};
    for (double ms = band.first_ms;
         beats_ms.count == 0 || *ARRAY_LAST(&beats_ms) < 1000 * band.seconds;) {
        require(ARRAY_PUSH(&beats_ms, ms), "out of memory");
        ms += MS_PER_MINUTE / band.bpm / (1 + band.sway * sin((double)beats_ms.count / 20));
    }
    SNDFILE *file =
        sf_open(path, SFM_WRITE,
                &(SF_INFO){.samplerate = band.rate_hz, .channels = 2, .format = format_of(path)});
    require(file, "cannot write %s", path);
    const int64_t frames = nearest(band.seconds * band.rate_hz);
    Rng rng = {1};
    size_t beat = 0;
    for (int64_t first = 0; first < frames; first += BLOCK_FRAMES) {
        float block[BLOCK_FRAMES][2];
        const int64_t count = MIN(BLOCK_FRAMES, frames - first);
        for (int64_t i = 0; i < count; i++) {
            const double ms = 1000.0 * (double)(first + i) / band.rate_hz + 1e-6;
            beat += beat + 2 < beats_ms.count && ms >= beats_ms.items[beat + 1];
            const double *at_ms = &beats_ms.items[beat];
            block[i][0] = block[i][1] = ms < *at_ms
                                            ? 0
                                            : (float)sound_of(&band, beat, (ms - *at_ms) / 1000,
                                                              (at_ms[1] - *at_ms) / 1000, &rng);
        }
        sf_writef_float(file, *block, count);
    }
    sf_close(file);
    beats_ms.count--;
    return beats_ms;
}

void band_write_midi(const char *path, double bpm, int bars) {
    const uint32_t us = (uint32_t)(6e7 / bpm);
    g_autoptr(GByteArray) file = g_byte_array_new();
    const uint8_t head[] = {'M',
                            'T',
                            'h',
                            'd',
                            0,
                            0,
                            0,
                            6,
                            0,
                            0,
                            0,
                            1,
                            0,
                            TICKS,
                            'M',
                            'T',
                            'r',
                            'k',
                            0,
                            0,
                            0,
                            0,
                            0,
                            0xFF,
                            0x51,
                            3,
                            (uint8_t)(us >> 16),
                            (uint8_t)(us >> 8),
                            (uint8_t)us,
                            0,
                            0xC0,
                            33};
    g_byte_array_append(file, head, sizeof head);
    for (int beat = 0; beat < 4 * bars; beat++) {
        const uint8_t notes[] = {
            beat ? TICKS / 2 : 0, 0x90,      40,   100, 0, 0x99, beat % 2 ? 38 : 36,
            beat < 4 ? 0 : 100,   TICKS / 2, 0x80, 40,  0};
        g_byte_array_append(file, notes, sizeof notes);
    }
    g_byte_array_append(file, (const uint8_t[]){0, 0xFF, 0x2F, 0}, 4);
    file->data[20] = (uint8_t)((file->len - 22) >> 8);
    file->data[21] = (uint8_t)(file->len - 22);
    write_file(path, file->data, file->len);
}
