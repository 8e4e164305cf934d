// A SoundFont, played by FluidSynth. Not for the audio thread.
#pragma once

#include "engine/base/fault.h"
#include "engine/notes/message.h"

typedef struct SoundFont SoundFont;

// An empty path means the system's General MIDI one.
SoundFont *soundfont_new(const char *path, uint32_t rate_hz, Fault *fault);
void soundfont_free(SoundFont *font);

// It sounds within 64 frames.
void soundfont_send(SoundFont *font, MidiMessage message);
void soundfont_render(SoundFont *font, float *left, float *right, uint32_t frames);
