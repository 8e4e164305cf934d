// A MIDI file as a part.
#pragma once

#include "engine/parts/part.h"

// A zeroed one takes the file as it stands.
typedef struct {
    int32_t track;          // from 1; 0 for the drums, or with none, for every note
    int32_t steps_per_beat; // to quantise to
} MidiChoice;

bool midi_part_read(const uint8_t *bytes, size_t size, MidiChoice choice, Part *part, Fault *fault);
