// A song as JSON: in a take, and in what is remembered of it. Its keys keep their meaning.
#pragma once

#include "engine/songs/song.h"

#include <jansson.h>

json_t *song_describe(const SongPlan *plan); // null where there is no song

// Trusts nothing. The caller frees `*song` either way.
bool song_restore(const json_t *description, SongPlan *plan, Song **song);
