// A recording's beat, from a player's taps and its own attacks.
#pragma once

#include "engine/songs/attacks.h"
#include "engine/songs/song.h"

enum { LEAST_SONG_TAPS = 8 };

// The taps are times in the file, one a beat from the first of bar 1. They may stop at any time,
// and the attacks alone then lead on to the end.
bool song_follow_taps(Song *song, const Numbers *taps_ms, const Attacks *attacks, Fault *fault);

// The first bar, from 1, of a stretch whose attacks do not fall on the song's beats; 0 for none.
int32_t song_find_unsure_bar(const Song *song, const Attacks *attacks);
