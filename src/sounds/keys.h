// The pitched voices of the built-in kit: a mellow electric piano. Audio thread.
#pragma once

#include "engine/notes/message.h"

enum { KEY_VOICES = 24 };

typedef struct {
    double real, imaginary;           // a point that circles once a period
    double turn_real, turn_imaginary; // how far it turns in a frame
    double level, decay;              // the voice is free at level 0
    double overtone;
    uint8_t note;
    bool held;
} KeyVoice;

typedef struct {
    uint32_t sounding; // a bit for each voice
    uint32_t rate_hz;
    bool sustain;
    KeyVoice voices[KEY_VOICES];
} Keys;

void keys_handle(Keys *keys, MidiMessage message);
void keys_add(Keys *keys, float *left, float *right, uint32_t frames);
