// The settings of a drill that a player changes on the screen, a notch at a time.
#pragma once

#include "engine/exercise/exercise.h"

typedef enum {
    FIELD_TEMPO,
    FIELD_BARS,
    FIELD_GAP,
    FIELD_PASSES,
    FIELD_SPEED_UP,
    FIELD_SUBDIVISION,
    FIELD_SWING,
    FIELD_METRE,
    FIELD_PART,
    FIELD_LOOP_FROM,
    FIELD_LOOP_TO,
    FIELD_COUNT
} Field;

extern const char *const FIELD_NAMES[FIELD_COUNT];
extern const char *const SUBDIVISION_NAMES[MAX_STEPS_PER_BEAT + 1]; // "anything", "quarters", ...

bool field_applies(const Exercise *exercise, Field field);
Phrase phrase_field(const Exercise *exercise, Field field); // its value

// Of any field but the tempo and the part. The drill stays one that can be played.
void field_turn(Exercise *exercise, Field field, int32_t notches);

// With NULL, takes the part out.
void drill_choose_part(Exercise *exercise, const Part *part);

// What it asks for, as a sentence.
Phrase phrase_drill(const Exercise *exercise);
