#include "src/sounds/keys.h"

#include "engine/base/maths.h"

// A held note dies away too, so one whose release never comes does not hang.
#define HELD_DECAY_S 0.9
#define RELEASED_DECAY_S 0.03
#define INAUDIBLE 1e-4

static double decay_per_frame(const Keys *keys, double decay_s) {
    return exp(-1 / (decay_s * keys->rate_hz));
}

static void press(Keys *keys, uint8_t note, uint8_t velocity) {
    KeyVoice *quietest = &keys->voices[0];
    for (int v = 1; v < KEY_VOICES; v++) {
        quietest = keys->voices[v].level < quietest->level ? &keys->voices[v] : quietest;
    }
    const double turn = TAU * 440 * exp2((note - 69) / 12.0) / keys->rate_hz;
    const double force = velocity / 127.0;
    const double start = 0.1; // off zero, so that the sound starts on the hit's own frame
    keys->sounding |= 1U << (quietest - keys->voices);
    *quietest = (KeyVoice){
        .real = cos(start),
        .imaginary = sin(start),
        .turn_real = cos(turn),
        .turn_imaginary = sin(turn),
        .level = 0.005 + 0.2 * force * sqrt(force),
        .decay = decay_per_frame(keys, HELD_DECAY_S),
        .overtone = turn < TAU / 4 ? 0.3 + 0.7 * force : 0,
        .note = note,
        .held = true,
    };
}

void keys_handle(Keys *keys, MidiMessage message) {
    if (midi_is_hit(message)) {
        press(keys, message.key, message.value);
        return;
    }
    const bool control = midi_type(message) == MIDI_CONTROL;
    const bool all_off =
        control && (message.key == CONTROL_ALL_NOTES_OFF || message.key == CONTROL_ALL_SOUND_OFF);
    if (control && message.key == CONTROL_SUSTAIN) {
        keys->sustain = message.value >= MIDI_SWITCH_ON;
    } else if (!all_off && !midi_is_release(message)) {
        return;
    }
    const double released = decay_per_frame(keys, RELEASED_DECAY_S);
    for (int v = 0; v < KEY_VOICES; v++) {
        KeyVoice *voice = &keys->voices[v];
        voice->held =
            voice->held && !all_off && !(midi_is_release(message) && voice->note == message.key);
        if (!voice->held && !keys->sustain) {
            voice->decay = released;
        }
    }
}

void keys_add(Keys *keys, float *left, float *right, uint32_t frames) {
    for (uint32_t bits = keys->sounding; bits; bits &= bits - 1) {
        KeyVoice *voice = &keys->voices[__builtin_ctz(bits)];
        for (uint32_t i = 0; i < frames && voice->level > 0; i++) {
            // The product of sine and cosine is the octave above.
            const float value =
                (float)(voice->level * voice->imaginary * (1 + voice->overtone * voice->real));
            left[i] += value;
            right[i] += value;
            const double real =
                voice->real * voice->turn_real - voice->imaginary * voice->turn_imaginary;
            voice->imaginary =
                voice->real * voice->turn_imaginary + voice->imaginary * voice->turn_real;
            voice->real = real;
            voice->level = voice->level > INAUDIBLE ? voice->level * voice->decay : 0;
        }
        keys->sounding &= voice->level > 0 ? ~0U : ~(bits & -bits);
    }
}
