// What each drum of the built-in kit is made of.
#pragma once

#include <stdint.h>

typedef enum {
    DRUM_BLOCK, // stands in for any note that has no drum
    DRUM_KICK,
    DRUM_SNARE,
    DRUM_CROSS_STICK,
    DRUM_TOM_1,
    DRUM_TOM_2,
    DRUM_TOM_3,
    DRUM_TOM_4,
    DRUM_HAT_PEDAL,
    DRUM_HAT_CLOSED, // and on from here, by degrees
    DRUM_HAT_LOOSE,
    DRUM_HAT_HALF,
    DRUM_HAT_OPEN,
    DRUM_HAT_WIDE,
    DRUM_CRASH,
    DRUM_CRASH_2,
    DRUM_RIDE,
    DRUM_BELL,
    DRUM_COUNT
} Drum;

enum { BANDS = 10, MOST_STROKES = 3 };
extern const double BAND_HZ[BANDS]; // their middles

typedef struct {
    int8_t db[BANDS];        // its share of the energy
    int16_t decay_ms[BANDS]; // to 1/e
} Spectrum;

// A band's energy is noise, but for the share that a head's tone or a cymbal's ring takes.
typedef struct {
    const Spectrum *spectrum;
    double length; // by which its decays are stretched
    double peak;
    double pan;           // as the drummer hears it, from -1 (left) to 1
    double ring;          // that share, from 500 Hz to 4 kHz
    double tone_hz, bend; // a head starts sharp by that much, and relaxes
    int32_t strokes;      // that differ
} DrumRecipe;

extern const DrumRecipe DRUM_RECIPES[DRUM_COUNT];

Drum drum_of_note(uint8_t general_midi_note);
