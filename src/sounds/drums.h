// The drum voices of the built-in kit. Audio thread.
#pragma once

#include "engine/notes/message.h"
#include "src/sounds/drum_sound.h"

enum { DRUM_VOICES = 32 };

typedef struct {
    const DrumFrame *rest; // what is left to play
    uint32_t frames;
    float hard_gain, soft_gain;
    float fade_per_frame; // 0 unless it is choked, and so fades over all that is left
    Drum drum;
} DrumVoice;

typedef struct {
    uint32_t sounding; // a bit for each voice
    uint32_t rate_hz;
    bool has_pedal;
    Drum pedal_hat;               // as the hi-hat's pedal stands
    uint32_t strokes[DRUM_COUNT]; // so far
    DrumVoice voices[DRUM_VOICES];
    DrumSound sounds[DRUM_COUNT];
} Drums;

void drums_handle(Drums *drums, MidiMessage message);
void drums_add(Drums *drums, float *left, float *right, uint32_t frames);
