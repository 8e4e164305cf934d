// The drum voices of the built-in kit. Audio thread.
#pragma once

#include "midi/message.h"
#include "src/core/drum_sound.h"

enum { DRUM_VOICES = 32 };

typedef struct {
    Sample rest; // what is left to play
    Drum drum;
    float gain;
    float brightness, smoothed; // a one-pole low-pass: soft strokes are duller
    float fade_per_frame;       // above 0 once the voice is choked
} DrumVoice;

typedef struct {
    DrumSound sounds[DRUM_COUNT];
    uint32_t rate_hz;
    DrumVoice voices[DRUM_VOICES];
} Drums;

void drums_handle(Drums *drums, MidiMessage message);
bool drums_sounding(const Drums *drums);
void drums_add(Drums *drums, float *left, float *right, uint32_t frames);
