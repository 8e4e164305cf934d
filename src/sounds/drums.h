// The drum voices of the built-in kit. Audio thread.
#pragma once

#include "engine/notes/message.h"
#include "src/sounds/drum_sound.h"

enum { DRUM_VOICES = 32 };

typedef struct {
    Sample rest; // what is left to play
    Drum drum;
    float bright_gain, dull_gain; // soft strokes are duller
    bool choked;                  // so it fades over all that is left
    float fade_per_frame;
} DrumVoice;

typedef struct {
    DrumSound sounds[DRUM_COUNT];
    uint32_t rate_hz;
    DrumVoice voices[DRUM_VOICES];
} Drums;

void drums_handle(Drums *drums, MidiMessage message);
bool drums_sounding(const Drums *drums);
void drums_add(Drums *drums, float *left, float *right, uint32_t frames);
