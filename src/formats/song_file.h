// Opens a song's file, and finds its beat wherever that is written down.
#pragma once

#include "src/formats/midi_part.h"

// A zeroed one takes the song as it is remembered, or as a MIDI file has it.
typedef struct {
    double bpm;
    bool has_first_beat;
    double first_beat_ms;
    Metre metre;
    int32_t track;
    const char *soundfont;
} SongChoice;

// Quick, since it reads none of the sound. With no beat to be had, the song gets a steady one from
// its very start, whose basis is unknown. NULL with a fault; the caller frees it.
Song *song_load(const char *path, const SongChoice *choice, Fault *fault);

// Of a song that is a MIDI file. Clean the band up either way.
bool song_read_band(const Song *song, Band *band, Fault *fault);

// Of a stored take's song: follows it to where it was last played from, or marks it as missing.
void song_locate(Song *song);
