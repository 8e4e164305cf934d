// Something written to play: a rudiment, a groove or a piece, with its repeats written out.
#pragma once

#include "engine/base/fault.h"
#include "engine/base/phrase.h"
#include "engine/notes/kit.h"
#include "engine/time/target.h"

typedef enum { DYNAMIC_NORMAL, DYNAMIC_GHOST, DYNAMIC_ACCENT, DYNAMIC_COUNT } Dynamic;
typedef enum {
    ORNAMENT_NONE,
    ORNAMENT_FLAM,
    ORNAMENT_DRAG,
    ORNAMENT_BUZZ,
    ORNAMENT_COUNT
} Ornament;
typedef enum { HAND_NONE, HAND_RIGHT, HAND_LEFT, HAND_BOTH, HAND_COUNT } Hand;
typedef enum { LIMB_RIGHT_HAND, LIMB_LEFT_HAND, LIMB_RIGHT_FOOT, LIMB_LEFT_FOOT, LIMB_COUNT } Limb;

// The first ornament and the first hand have no name, which is NULL.
extern const char *const DYNAMIC_NAMES[DYNAMIC_COUNT];
extern const char *const ORNAMENT_NAMES[ORNAMENT_COUNT];
extern const char *const HAND_NAMES[HAND_COUNT];
extern const char *const LIMB_NAMES[LIMB_COUNT];

#define MAX_HELD_BEATS 16.0

typedef struct {
    double beat;       // of the metre, as it sounds
    float swung_beats; // how much later that is than it is written
    float held_beats;  // of a key
    uint8_t note;      // General MIDI
    Pad pad;
    uint8_t dynamic, ornament, hand; // as their enums have them
} PartNote;

typedef struct {
    char name[NAME_SIZE], title[TEXT_SIZE], about[TEXT_SIZE];
    char style[NAME_SIZE]; // "rudiment", "funk"; may be empty
    double bpm;
    Metre metre;
    int32_t bars;
    bool keys;
    bool level;            // its keys are all meant to be equally loud, as a scale's are
    ARRAY(PartNote) notes; // by beat
} Part;

Part *part_new(const char *name); // one bar of 4/4 with no notes; NULL when memory runs out
void part_free(Part *part);

// They may come in any order.
bool part_add(Part *part, PartNote note, Fault *fault);

// Sorts the notes and gives them pads, drops those that are written twice, and holds it to the
// limits.
bool part_finish(Part *part, Fault *fault);

void part_keep_hand(Part *part, Hand hand); // and drops the other notes

// As written, or else as a right-handed drummer would take it.
Limb limb_of(const PartNote *note);

static inline bool pad_is_foot(Pad pad) {
    return pad == PAD_KICK || pad == PAD_HI_HAT_PEDAL;
}

// The fewest steps in a beat on which these notes are all written; 0 if there is no such grid.
int32_t part_steps_per_beat(const PartNote *notes, size_t count);

// From the top of a tab to its bottom: cymbals first, and feet last.
int32_t pad_rank(Pad pad);

Phrase phrase_pitch(uint8_t note); // "Eb4"
