// A MIDI file as a part, and the band that is left without it.
#pragma once

#include "engine/scoring/take.h"

// A zeroed one takes the file as it stands.
typedef struct {
    int32_t track;          // from 1; 0 for the drums, or with none, for every note
    int32_t steps_per_beat; // to quantise to
} MidiChoice;

bool midi_part_read(const uint8_t *bytes, size_t size, MidiChoice choice, Part *part, Fault *fault);

// The messages that are not the player's, with the song's beats in place of times.
typedef TakeMessages Band;

// Gives the song its beats, its metre and its length, and `band` the rest. With no `part`, nothing
// is taken out, and the file need have no notes. Clean up the band either way.
bool midi_song_read(const Bytes *bytes, Song *song, Part *part, Band *band, Fault *fault);
