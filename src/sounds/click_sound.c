#include "src/sounds/click_sound.h"

#include "engine/base/maths.h"

#include <stdlib.h>

const char *const CLICK_STYLE_NAMES[CLICK_STYLES] = {"beep", "wood", "stick", "cowbell"};

#define LENGTH_MS 50.0
#define FADE_MS 10.0

enum { PARTIALS = 3 };

typedef struct {
    double hz, level, decay_ms;
} Partial;

// Most of each lies between 1 and 4 kHz: above the drums, below the cymbals, and where the ear is
// keenest.
static const Partial STYLES[CLICK_STYLES][PARTIALS] = {
    [CLICK_BEEP] = {{1320, 0.78, 16}, {2640, 0.14, 9}, {3960, 0.08, 4}},
    [CLICK_WOOD] = {{1050, 0.62, 9}, {1790, 0.25, 5}, {2870, 0.13, 2.5}},
    [CLICK_STICK] = {{2150, 0.5, 5}, {2980, 0.3, 3.5}, {4420, 0.2, 2}},
    [CLICK_COWBELL] = {{810, 0.45, 20}, {1200, 0.35, 17}, {2430, 0.2, 9}},
};

const ClickTone CLICK_TONES[CLICK_LEVELS] = {
    [CLICK_SOFT] = {1, 0.35}, [CLICK_BEAT] = {1, 0.8}, [CLICK_ACCENT] = {1.5, 1}};

static float synthesise(const Partial partials[PARTIALS], double pitch, double ms,
                        uint32_t rate_hz) {
    double sum = 0;
    for (int i = 0; i < PARTIALS; i++) {
        const double hz = partials[i].hz * pitch;
        if (hz < rate_hz / 2.0) {
            // A cosine starts at its peak, which gives the ear a sharp edge to time.
            sum += partials[i].level * exp(-ms / partials[i].decay_ms) * cos(TAU * hz * ms / 1000);
        }
    }
    return (float)(sum * fmin(1, (LENGTH_MS - ms) / FADE_MS));
}

ClickSound *click_sound_new(ClickStyle style, uint32_t rate_hz) {
    ClickSound *sound = calloc(1, sizeof *sound);
    const uint32_t frames = (uint32_t)(LENGTH_MS * rate_hz / 1000);
    for (int level = CLICK_SOFT; sound && level <= CLICK_ACCENT; level++) {
        float *data = malloc(frames * sizeof *data);
        if (!data) {
            click_sound_free(sound);
            return NULL;
        }
        for (uint32_t i = 0; i < frames; i++) {
            data[i] =
                (float)CLICK_TONES[level].gain *
                synthesise(STYLES[style], CLICK_TONES[level].pitch, 1000.0 * i / rate_hz, rate_hz);
        }
        sound->levels[level] = (Sample){data, frames};
    }
    return sound;
}

void click_sound_free(ClickSound *sound) {
    for (int level = 0; sound && level < CLICK_LEVELS; level++) {
        free(sound->levels[level].data);
    }
    free(sound);
}
