// The drums of the built-in kit, synthesised. Only drum_of_note is for the audio thread.
#pragma once

#include "src/sounds/sample.h"

typedef enum {
    DRUM_BLOCK, // stands in for any note that has no drum
    DRUM_KICK,
    DRUM_SNARE,
    DRUM_CROSS_STICK,
    DRUM_HAT_CLOSED,
    DRUM_HAT_OPEN,
    DRUM_HAT_PEDAL,
    DRUM_TOM_1,
    DRUM_TOM_2,
    DRUM_TOM_3,
    DRUM_TOM_4,
    DRUM_CRASH,
    DRUM_CRASH_2,
    DRUM_RIDE,
    DRUM_BELL,
    DRUM_COUNT
} Drum;

typedef struct {
    Sample sample;     // the caller frees its data, which is NULL when memory ran out
    const float *dull; // as long, and in the same allocation: how the softest stroke sounds
    float left_gain, right_gain;
} DrumSound;

DrumSound drum_sound_make(Drum drum, uint32_t rate_hz);

Drum drum_of_note(uint8_t general_midi_note);
