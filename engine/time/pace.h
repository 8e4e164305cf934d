// How a song's beats stretch and shrink against a steady tempo, as some of its bars go round.
#pragma once

#include "engine/time/tempo_map.h"

#include <stdint.h>

// A zeroed one is steady.
typedef struct {
    const TempoMap *map; // of the song; borrowed
    int32_t first_beat, beats;
    int32_t skipped_beats; // that lie before beat 0, where a stretch of a round is judged alone
    double bpm;            // the steady tempo at which the song plays as it was recorded
} Pace;

// Both need a map, and a beat of the round from 0 on.
int32_t pace_song_beat(const Pace *pace, int32_t beat);
double pace_beat_ms(const Pace *pace, int32_t beat); // its length in the song

// The tempo of one beat of the round, where the steady one is `bpm`.
double pace_bpm(const Pace *pace, int32_t beat, double bpm);
