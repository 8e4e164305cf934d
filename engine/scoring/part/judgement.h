// A take against a written part: what became of each note, and what that adds up to.
#pragma once

#include "engine/base/statistics.h"
#include "engine/parts/plan.h"
#include "engine/scoring/groove/slip.h"

typedef enum {
    NOTE_MISSED,
    NOTE_PLAYED,
    NOTE_WRONG_PAD,
    NOTE_EXCUSED, // it fell into an outage
    NOTE_FATES
} NoteFate;

extern const char *const NOTE_FATE_NAMES[NOTE_FATES];

typedef struct {
    double beat; // of the round
    const PartNote *written;
    NoteFate fate;
    bool silent; // no click was there to hold to

    // The rest is of a note that was struck, on whichever pad.
    int32_t hit;        // -1 for none
    int32_t leg;        // goes up at each slip or restart
    double late_beats;  // behind the click; with none, behind the part's own tempo
    double error_ms;    // from its written place, or where it is silent, from the player's pulse
    double error_beats; // likewise
    double grace_ms;    // how long before it its first grace note came; NaN for none
} JudgedNote;

static inline bool note_is_struck(const JudgedNote *note) {
    return note->hit >= 0;
}

typedef ARRAY(JudgedNote) JudgedNotes;

// Hits that are no note, and where in the part they fell.
typedef struct {
    double beat;
    int32_t hit;
} ExtraHit;

typedef struct {
    Moments ms, velocity;
} HandFigures;

enum { WORST_BARS = 3 };

// A figure that cannot be had is NaN. A zeroed one can be cleaned up.
typedef struct {
    PartPlan plan; // has no part where the take has none
    JudgedNotes notes;
    ARRAY(ExtraHit) extras;
    Slips slips; // a restart is beats added

    int32_t score;
    int32_t counts[NOTE_FATES];
    double mean_error_ms; // of those that were played
    HandFigures hands[HAND_COUNT];
    double accent_velocity, ghost_velocity; // above and below the same pad's normal strokes
    Moments flam_ms;
    int32_t worst_bars[WORST_BARS]; // of the part, from 1; 0 for none
    double clean_bpm;               // the fastest at which all of it was right, and tight
    Numbers bar_bpm;                // with no click: the tempo in each bar of the round
    double free_bpm;                // and in all
} PartJudgement;

void part_judgement_cleanup(PartJudgement *judgement);

static inline bool part_was_right(const PartJudgement *judgement) {
    return judgement->counts[NOTE_MISSED] + judgement->counts[NOTE_WRONG_PAD] == 0 &&
           judgement->extras.count == 0;
}
