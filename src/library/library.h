// The parts and songs that rounds borrow, each loaded once, and what the history says of them.
#pragma once

#include "engine/exercise/coach.h"
#include "engine/exercise/part_coach.h"
#include "engine/songs/attacks.h"
#include "src/core/rig.h"
#include "src/formats/part_file.h"
#include "src/formats/recipe.h"
#include "src/history/database.h"
#include "src/playback/song_scan.h"

typedef struct {
    Recipe source; // with whole paths
    Part *part;
    Song *song;
    bool outdated; // by a newer file
    bool heard;    // all through, and found whole
    Attacks attacks;
} Holding;

// Set its listener, and zero the rest. Whatever it hands out is good until it is cleaned up.
typedef struct {
    Listener listener;
    Parts listed; // the built-in parts and the user's own
    ARRAY(Holding) holdings;
    bool studied;
    SkillMap map;
    PartRecords records;
} Library;

void library_cleanup(Library *library);

bool library_list_parts(Library *library, Fault *fault); // fills `listed`, the first time

// Reads the map and the records afresh.
void library_study(Library *library, History *history);
void library_study_once(Library *library); // from the user's history, if nothing has yet

// What a recipe names, as its material says to read it. NULL with a fault.
const Part *library_part(Library *library, const Recipe *recipe, Fault *fault);
const Song *library_song(Library *library, const Recipe *recipe, Fault *fault);

// What would give an exercise its part and its song again, in a later run.
Recipe library_material(const Library *library, const Exercise *exercise);

// A song has to be heard through before it is played, so that no damage turns up in a round.
bool library_has_heard(const Library *library, const Song *song);
bool library_hear(Library *library, const Song *song, ScanProgress progress, Fault *fault);

// The same where the caller has scanned it. Takes the scan over.
void library_take_scan(Library *library, const Song *song, SongScan scan);

// Gives a song that has been heard the beat of these taps. No round may be playing it.
bool library_follow_taps(Library *library, const Song *song, const Numbers *taps_ms, Fault *fault);

// Reads a part of the user's that has just been saved, in place of any of that name. NULL with a
// fault.
const Part *library_relist(Library *library, const char *name, Fault *fault);
