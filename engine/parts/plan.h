// How a round uses a part: its chosen bars go round and round from beat 0.
#pragma once

#include "engine/parts/part.h"
#include "engine/time/cue.h"

typedef enum { GUIDE_NEVER, GUIDE_FIRST, GUIDE_ALWAYS, GUIDE_KINDS } Guide;

extern const char *const GUIDE_NAMES[GUIDE_KINDS];

// A zeroed one has no part.
typedef struct {
    const Part *part;        // borrowed
    int32_t first_bar, bars; // from 0
    int32_t skipped_beats;   // that lie before beat 0, where a stretch of a round is judged alone
    int32_t free_bars;       // with no click, so many are to be played at any tempo; otherwise 0
    Guide guide;
    bool given[LIMB_COUNT]; // played for the player
} PartPlan;

PartPlan plan_of_whole(const Part *part);
bool plan_is_whole(const PartPlan *plan); // every bar and every limb

typedef struct {
    const PartNote *items;
    size_t count;
    double shift_beats; // from the part's beats to the round's
} BeatNotes;

// Those of one beat of the round, given ones too.
BeatNotes plan_notes(const PartPlan *plan, int32_t beat);

int32_t plan_bar(const PartPlan *plan, double beat); // of the part, from 0

// That are the player's to play in so many bars of the round, and their strokes with ornaments.
typedef struct {
    size_t notes, strokes;
} NoteCount;

NoteCount plan_count(const PartPlan *plan, int32_t bars);

// One stroke of a note as it is played, an ornament's among them.
typedef struct {
    double after_ms; // the note's own time
    uint8_t velocity;
} NoteStroke;

enum { MOST_NOTE_STROKES = 3, MAX_GUIDE_CUES = 2 * MOST_NOTE_STROKES * MAX_NOTES_PER_BEAT };

size_t strokes_of_note(const PartNote *note, NoteStroke strokes[MOST_NOTE_STROKES]);

// Merges the guide and the given limbs into the `count` cues of a beat, for which `cues` needs room
// for MAX_GUIDE_CUES more. Nothing starts to sound in a gap. Returns the new count.
size_t plan_add_cues(const PartPlan *plan, const Schedule *schedule, int32_t beat, Cue *cues,
                     size_t count);

// The notes of its chosen bars, with no shift.
BeatNotes plan_all_notes(const PartPlan *plan);
