// A SoundFont, played by FluidSynth.
#pragma once

#include "engine/base/fault.h"
#include "engine/notes/message.h"

typedef struct SoundFont SoundFont;

// An empty path means the system's General MIDI one. One `for_pads` is dry, and is loaded whole, so
// that the audio thread may play it.
SoundFont *soundfont_new(const char *path, uint32_t rate_hz, bool for_pads, Fault *fault);
void soundfont_free(SoundFont *font);

// With no name, a channel that has no preset gets the first. False if there is none such.
bool soundfont_choose(SoundFont *font, int channel, const char *name);
bool soundfont_is_sounding(SoundFont *font);

// It sounds within 64 frames.
void soundfont_send(SoundFont *font, MidiMessage message);
void soundfont_render(SoundFont *font, float *left, float *right, uint32_t frames);
