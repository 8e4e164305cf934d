// Reads one silence: tries each way of hearing it, keeps the likeliest, and says whether that is a
// pulse at all.
#pragma once

#include "engine/groove/curve.h"

// The ways this player may be heard: one feel for each layout that fits.
typedef struct {
    Feel feels[MAX_LAYOUTS];
} Ear;

typedef enum {
    DOUBT_NONE,
    DOUBT_NO_LESSON, // too little was played under the click
    DOUBT_SILENCE,   // too little was played in the silence
    DOUBT_NO_PULSE,
    DOUBT_OFF_CLICK, // with no silence: the playing does not keep to the click
    DOUBT_OFF_TEMPO, // it keeps to a tempo of its own
    DOUBT_COUNT
} Doubt;

typedef struct {
    Doubt doubt;
    const Feel *feel; // that the strokes are placed in
    Strokes strokes;  // a placed copy of the passage's, as far as it was used; the caller cleans up
} Followed;

// False when memory runs out.
bool ear_learn(Ear *ear, const Schedule *schedule, double beat_ms, double usual_offset,
               Strokes *strokes);
bool follow(const Ear *ear, Passage passage, Followed *followed);

// Places a copy of the passage's strokes for a player who may jump, so that `own` shows a pulse
// that does not. The caller cleans it up.
bool follow_jumps(const Ear *ear, Passage passage, Followed *followed);
