// A recording or a MIDI file to play along to, and where its beats lie.
#pragma once

#include "engine/base/phrase.h"
#include "engine/parts/part.h"
#include "engine/time/pace.h"

typedef enum { BEAT_UNKNOWN, BEAT_GIVEN, BEAT_FROM_MIDI, BEAT_TAPPED, BEAT_BASES } BeatBasis;

extern const char *const BEAT_BASIS_NAMES[BEAT_BASES];

#define PEAK_MS 20.0
typedef ARRAY(float) Peaks; // the loudest sample of each such time

typedef struct {
    char path[PATH_SIZE], title[NAME_SIZE];
    int64_t identity; // of the file's content, wherever it lies
    double length_ms;
    bool missing; // it is no longer at its path

    BeatBasis basis;
    TempoMap beats; // to times in the file; beat 0 is the first of bar 1
    Metre metre;
    int32_t bars;
    int32_t unsure_bar; // from which the recording does not bear the beats out, from 1; or 0

    Peaks peaks; // once it has been heard through

    // Of a MIDI file.
    bool is_midi;
    int32_t track;             // the player's, from 1; 0 for the drums
    char soundfont[PATH_SIZE]; // empty for the system's
    int32_t odd_bar;           // the first in another metre, from 1; or 0
    Part *part;                // the player's track; NULL in a stored take, which has its own
} Song;

Song *song_new(void); // in 4/4, with no beats yet; NULL when memory runs out
void song_free(Song *song);

// Takes the map over, and counts the bars. Fails if they are none that can be played to.
bool song_set_beats(Song *song, TempoMap beats, BeatBasis basis, Fault *fault);
bool song_set_steady(Song *song, double bpm, double first_beat_ms, BeatBasis basis, Fault *fault);

// How a round uses a song: its chosen bars go round and round from beat 0. A zeroed one has none.
typedef struct {
    const Song *song;        // borrowed
    int32_t first_bar, bars; // from 0
} SongPlan;

// Its tempo is that of its opening, which is what the count-in has to give.
Pace song_pace(const SongPlan *plan);

int32_t song_bar(const SongPlan *plan, double beat); // of the song, from 1

Phrase phrase_song(const SongPlan *plan); // "Anthem, bars 5 to 8"
