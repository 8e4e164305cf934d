#include "src/sounds/drum_sound.h"

#include "engine/base/maths.h"
#include "engine/base/rng.h"
#include "engine/notes/message.h"

#include <stdlib.h>

// A drum is a tone that falls in pitch, as a head does when it relaxes, plus a hiss: noise for
// wires and clashing square waves for metal.
typedef struct {
    double tone_hz, bend, tone_level, tone_decay_ms;
    double noise_level, metal_level, metal_hz, hiss_decay_ms, high_pass_hz;
    double pan; // as the drummer hears it, from -1 (left) to 1
    double peak;
} Recipe;

static const Recipe RECIPES[DRUM_COUNT] = {
    [DRUM_BLOCK] = {620, 0.1, 0.4, 22, 0.1, 0, 0, 3, 1500, 0, 0.45},
    [DRUM_KICK] = {52, 2.2, 0.8, 75, 0.16, 0, 0, 3, 900, 0, 0.95},
    [DRUM_SNARE] = {185, 0.5, 0.38, 38, 0.42, 0, 0, 52, 900, -0.1, 0.85},
    [DRUM_CROSS_STICK] = {480, 0.3, 0.36, 13, 0.25, 0.1, 420, 7, 1100, -0.1, 0.55},
    [DRUM_HAT_CLOSED] = {0, 0, 0, 0, 0.4, 0.55, 330, 19, 6000, -0.4, 0.35},
    [DRUM_HAT_OPEN] = {0, 0, 0, 0, 0.3, 0.5, 330, 140, 5500, -0.4, 0.35},
    [DRUM_HAT_PEDAL] = {0, 0, 0, 0, 0.25, 0.45, 300, 14, 3500, -0.4, 0.25},
    [DRUM_TOM_1] = {168, 0.45, 0.5, 85, 0.1, 0, 0, 9, 700, -0.25, 0.65},
    [DRUM_TOM_2] = {132, 0.45, 0.52, 95, 0.1, 0, 0, 9, 650, 0.1, 0.67},
    [DRUM_TOM_3] = {98, 0.45, 0.56, 110, 0.1, 0, 0, 10, 600, 0.35, 0.7},
    [DRUM_TOM_4] = {78, 0.45, 0.6, 125, 0.1, 0, 0, 10, 550, 0.5, 0.72},
    [DRUM_CRASH] = {0, 0, 0, 0, 0.3, 0.25, 410, 310, 3200, -0.35, 0.5},
    [DRUM_CRASH_2] = {0, 0, 0, 0, 0.3, 0.25, 345, 330, 2700, 0.4, 0.5},
    [DRUM_RIDE] = {4700, 0, 0.05, 25, 0.08, 0.3, 470, 270, 4800, 0.4, 0.32},
    [DRUM_BELL] = {2480, 0, 0.12, 140, 0.02, 0.22, 780, 170, 2400, 0.4, 0.38},
};

static const uint8_t DRUMS[MIDI_NOTES] = {
    [35] = DRUM_KICK,  [36] = DRUM_KICK,      [37] = DRUM_CROSS_STICK, [38] = DRUM_SNARE,
    [39] = DRUM_SNARE, [40] = DRUM_SNARE,     [41] = DRUM_TOM_4,       [42] = DRUM_HAT_CLOSED,
    [43] = DRUM_TOM_3, [44] = DRUM_HAT_PEDAL, [45] = DRUM_TOM_2,       [46] = DRUM_HAT_OPEN,
    [47] = DRUM_TOM_2, [48] = DRUM_TOM_1,     [49] = DRUM_CRASH,       [50] = DRUM_TOM_1,
    [51] = DRUM_RIDE,  [52] = DRUM_CRASH_2,   [53] = DRUM_BELL,        [55] = DRUM_CRASH,
    [56] = DRUM_BELL,  [57] = DRUM_CRASH_2,   [59] = DRUM_RIDE,
};

#define DECAYS 5.0 // a sound lasts this many time constants, and is faded over the last
#define BEND_MS 22.0

enum { SQUARES = 6 };
static const double SQUARE_RATIOS[SQUARES] = {1, 1.414, 1.732, 2.236, 2.646, 3.317}; // none in tune

static double decay_per_frame(double decay_ms, uint32_t rate_hz) {
    return exp(-1000 / (decay_ms * rate_hz));
}

typedef struct {
    double level, decay;
    uint32_t frames, fade_frames;
} Envelope;

static Envelope envelope_of(double level, double decay_ms, uint32_t rate_hz) {
    const double frames = decay_ms * rate_hz / 1000;
    return (Envelope){level, decay_per_frame(decay_ms, rate_hz), (uint32_t)(DECAYS * frames),
                      (uint32_t)frames};
}

static float shape(Envelope *envelope, uint32_t frame, double value) {
    const uint32_t left = envelope->frames - frame;
    const double fade = left < envelope->fade_frames ? (double)left / envelope->fade_frames : 1;
    envelope->level *= envelope->decay;
    return (float)(value * envelope->level * fade);
}

static void add_tone(const Recipe *recipe, uint32_t rate_hz, float *data) {
    Envelope envelope = envelope_of(recipe->tone_level, recipe->tone_decay_ms, rate_hz);
    const double relax = decay_per_frame(BEND_MS, rate_hz);
    double bend = recipe->bend;
    double phase = 0.4; // off zero, so that the sound starts on the hit's own frame
    for (uint32_t i = 0; i < envelope.frames; i++) {
        data[i] += shape(&envelope, i, sin(phase));
        phase += TAU * recipe->tone_hz * (1 + bend) / rate_hz;
        bend *= relax;
    }
}

static void add_hiss(const Recipe *recipe, uint32_t rate_hz, float *data) {
    Envelope envelope = envelope_of(1, recipe->hiss_decay_ms, rate_hz);
    const double follow = 1 - exp(-TAU * fmin(recipe->high_pass_hz, rate_hz / 4.0) / rate_hz);
    Rng rng = {(uint64_t)recipe->high_pass_hz};
    uint32_t steps[SQUARES];
    for (int s = 0; s < SQUARES; s++) {
        steps[s] = (uint32_t)(recipe->metal_hz * SQUARE_RATIOS[s] / rate_hz * 0x1p32);
    }
    double low[2] = {0};
    for (uint32_t i = 0; i < envelope.frames; i++) {
        uint32_t high = 0;
        for (int s = 0; s < SQUARES; s++) {
            high += (i * steps[s]) >> 31;
        }
        double value = recipe->noise_level * (2 * rng_uniform(&rng) - 1) +
                       recipe->metal_level * (2.0 * high / SQUARES - 1);
        for (int pole = 0; pole < 2; pole++) {
            low[pole] += follow * (value - low[pole]);
            value -= low[pole];
        }
        data[i] += shape(&envelope, i, value);
    }
}

static void set_peak(Sample sample, float wanted) {
    const float peak = sample_peak(sample);
    for (uint32_t i = 0; i < sample.frames; i++) {
        sample.data[i] *= wanted / peak;
    }
}

DrumSound drum_sound_make(Drum drum, uint32_t rate_hz) {
    const Recipe *recipe = &RECIPES[drum];
    const uint32_t frames =
        envelope_of(1, fmax(recipe->tone_decay_ms, recipe->hiss_decay_ms), rate_hz).frames;
    const double angle = (recipe->pan + 1) * TAU / 8;
    float *data = calloc(2 * (size_t)frames, sizeof *data);
    if (!data) {
        return (DrumSound){0};
    }
    const DrumSound sound = {{data, frames}, data + frames, (float)cos(angle), (float)sin(angle)};
    if (recipe->tone_level > 0) {
        add_tone(recipe, rate_hz, data);
    }
    add_hiss(recipe, rate_hz, data);
    set_peak(sound.sample, (float)recipe->peak);

    // Filtered here and not as it plays, which would make each frame wait for the one before.
    float smoothed = 0;
    for (uint32_t i = 0; i < frames; i++) {
        smoothed = data[frames + i] = 0.55F * smoothed + 0.45F * data[i];
    }
    return sound;
}

Drum drum_of_note(uint8_t general_midi_note) {
    return (Drum)DRUMS[general_midi_note];
}
