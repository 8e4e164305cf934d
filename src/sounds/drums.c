#include "src/sounds/drums.h"

#include "engine/base/rng.h"
#include "engine/base/wide.h"

#include <math.h>

#define CHOKE_S 0.03F

// No two strokes are alike: how much the force of one may differ either way.
#define FORCE_SPREAD 0.03F

// Modules send 0 for an open hi-hat, and 90 or more for a closed one.
enum { CLOSED_PEDAL = 90 };

static bool is_hat(Drum drum) {
    return drum >= DRUM_HAT_CLOSED && drum <= DRUM_HAT_WIDE;
}

static void choke_voice(const Drums *drums, DrumVoice *voice) {
    const uint32_t frames = (uint32_t)(CHOKE_S * (float)drums->rate_hz);
    if (voice->fade_per_frame == 0 && voice->frames) {
        voice->frames = voice->frames < frames ? voice->frames : frames;
        voice->fade_per_frame = 1 / (float)voice->frames;
    }
}

static void choke(Drums *drums, Drum first, Drum last) {
    for (DrumVoice *voice = drums->voices; voice < drums->voices + DRUM_VOICES; voice++) {
        if (voice->drum >= first && voice->drum <= last) {
            choke_voice(drums, voice);
        }
    }
}

// The note says whether it is closed, and the pedal how far, so a module that counts the other way
// still sounds right.
static Drum degree_of(const Drums *drums, Drum drum) {
    if (!drums->has_pedal || !is_hat(drum)) {
        return drum;
    }
    const bool is_loose = drums->pedal_hat == DRUM_HAT_LOOSE || drums->pedal_hat == DRUM_HAT_HALF;
    if (drum == DRUM_HAT_CLOSED) {
        return is_loose ? DRUM_HAT_LOOSE : drum;
    }
    return drums->pedal_hat == DRUM_HAT_CLOSED ? drum : drums->pedal_hat;
}

// A struck drum stops its own older ringing, so a roll on a cymbal cannot take every voice.
static DrumVoice *make_way(Drums *drums, Drum drum) {
    DrumVoice *nearest_end = drums->voices;
    DrumVoice *oldest_same = NULL;
    int same = 0;
    for (DrumVoice *voice = drums->voices; voice < drums->voices + DRUM_VOICES; voice++) {
        nearest_end = voice->frames < nearest_end->frames ? voice : nearest_end;
        if (voice->frames && voice->drum == drum && voice->fade_per_frame == 0) {
            same++;
            oldest_same = !oldest_same || voice->frames < oldest_same->frames ? voice : oldest_same;
        }
    }
    if (same >= (drum >= DRUM_CRASH ? 3 : 2)) {
        choke_voice(drums, oldest_same);
    }
    return nearest_end;
}

static void strike(Drums *drums, Drum drum, uint8_t velocity) {
    if (drum == DRUM_HAT_PEDAL || is_hat(drum)) {
        choke(drums, drum == DRUM_HAT_PEDAL ? DRUM_HAT_LOOSE : drum + 1, DRUM_HAT_WIDE);
    }
    const uint32_t stroke = drums->strokes[drum]++;
    const DrumSound *sound = &drums->sounds[drum];
    const float force =
        (float)velocity / 127 * (1 + FORCE_SPREAD * (float)(2 * rng_uniform_at(drum, stroke) - 1));
    const float gain = 0.02F + 0.98F * force * sqrtf(force);
    DrumVoice *voice = make_way(drums, drum);
    *voice = (DrumVoice){sound->strokes + (size_t)(stroke % (uint32_t)DRUM_RECIPES[drum].strokes) *
                                              sound->frames,
                         sound->frames,
                         gain * force,
                         gain * (1 - force),
                         0,
                         drum};
    drums->sounding |= 1U << (voice - drums->voices);
}

static void move_pedal(Drums *drums, uint8_t value) {
    enum { DEGREES = DRUM_HAT_WIDE - DRUM_HAT_CLOSED + 1 };
    const int degree =
        value >= CLOSED_PEDAL ? 0 : (CLOSED_PEDAL - 1 - value) * DEGREES / CLOSED_PEDAL;
    if (degree == 0 && drums->has_pedal && drums->pedal_hat != DRUM_HAT_CLOSED) {
        choke(drums, DRUM_HAT_LOOSE, DRUM_HAT_WIDE);
    }
    drums->has_pedal = true;
    drums->pedal_hat = (Drum)(DRUM_HAT_CLOSED + degree);
}

void drums_handle(Drums *drums, MidiMessage message) {
    const Drum drum = drum_of_note(message.key);
    if (midi_is_hit(message)) {
        strike(drums, degree_of(drums, drum), message.value);
    } else if (midi_is_choke(message)) {
        choke(drums, is_hat(drum) ? DRUM_HAT_CLOSED : drum, is_hat(drum) ? DRUM_HAT_WIDE : drum);
    } else if (midi_type(message) == MIDI_CONTROL && message.key == CONTROL_HI_HAT) {
        move_pedal(drums, message.value);
    }
}

// Between cycles the samples go cold. Asked for together, they arrive together.
static void prefetch(const Drums *drums, uint32_t frames) {
    enum { LINE_FRAMES = 16, MOST_FRAMES = 128 };
    for (uint32_t bits = drums->sounding; bits; bits &= bits - 1) {
        const DrumVoice *voice = &drums->voices[__builtin_ctz(bits)];
        for (uint32_t i = 0; i < voice->frames && i <= frames && i < MOST_FRAMES;
             i += LINE_FRAMES) {
            __builtin_prefetch(voice->rest + i);
        }
    }
}

static void add_voice(DrumSound sound, DrumVoice voice, float *restrict left, float *restrict right,
                      int32_t frames) {
    const bool fades = voice.fade_per_frame > 0;
    for (int32_t i = 0; i < (fades ? 0 : frames); i++) {
        const float value = (float)voice.rest[i].hard * voice.hard_gain +
                            (float)voice.rest[i].soft * voice.soft_gain;
        left[i] += value * sound.left_gain;
        right[i] += value * sound.right_gain;
    }
    for (int32_t i = 0; i < (fades ? frames : 0); i++) {
        const float value = ((float)voice.rest[i].hard * voice.hard_gain +
                             (float)voice.rest[i].soft * voice.soft_gain) *
                            ((float)((int32_t)voice.frames - i) * voice.fade_per_frame);
        left[i] += value * sound.left_gain;
        right[i] += value * sound.right_gain;
    }
}

WIDE void drums_add(Drums *drums, float *left, float *right, uint32_t frames) {
    prefetch(drums, frames);
    for (uint32_t bits = drums->sounding; bits; bits &= bits - 1) {
        DrumVoice *voice = &drums->voices[__builtin_ctz(bits)];
        const uint32_t count = voice->frames < frames ? voice->frames : frames;
        add_voice(drums->sounds[voice->drum], *voice, left, right, (int32_t)count);
        voice->rest += count;
        voice->frames -= count;
        drums->sounding &= voice->frames ? ~0U : ~(bits & -bits);
    }
}
