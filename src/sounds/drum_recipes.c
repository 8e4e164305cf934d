#include "src/sounds/drum_recipes.h"

#include "engine/notes/message.h"

const double BAND_HZ[BANDS] = {63, 125, 250, 500, 1000, 2000, 4000, 8000, 13500, 19000};

// These follow the octave spectra and decays that were measured from Glen MacArthur's AVL Drumkits,
// Black Pearl and Red Zeppelin. The cymbals are cut shorter, and the block is our own.
// clang-format off
//                                 63   125   250   500    1k    2k    4k    8k   13k   19k
static const Spectrum BLOCK  = {{ -60,  -50,  -20,   -1,  -12,  -14,  -20,  -32,  -60,  -60},
                                {  20,   20,   20,   22,   12,    8,    6,    5,    5,    5}};
static const Spectrum KICK   = {{  -1,  -10,  -20,  -26,  -30,  -25,  -28,  -36,  -60,  -60},
                                {  90,   60,   60,   60,   50,   40,   40,   30,   20,   20}};
static const Spectrum SNARE  = {{ -40,  -15,   -3,  -10,  -11,  -12,  -13,  -18,  -40,  -60},
                                {  60,   70,   70,   80,   65,   60,   65,   62,   60,   60}};
static const Spectrum STICK  = {{ -45,  -20,  -20,  -13,   -3,   -6,   -8,  -18,  -45,  -60},
                                {  30,   35,   45,   35,   25,   22,   24,   25,   28,   28}};
static const Spectrum RACK   = {{ -45,   -2,   -8,  -13,   -9,  -13,  -18,  -28,  -60,  -60},
                                { 100,  260,  130,  100,   75,   48,   34,   27,   20,   20}};
static const Spectrum FLOOR  = {{  -3,   -3,   -8,  -10,   -9,  -11,  -15,  -26,  -60,  -60},
                                { 280,  280,  125,  125,   90,   55,   37,   32,   20,   20}};
static const Spectrum CHICK  = {{ -20,  -19,  -13,  -13,  -16,  -16,  -13,  -10,   -7,   -6},
                                {  50,   55,   60,   55,   40,   36,   33,   30,   24,   23}};
static const Spectrum CLOSED = {{ -60,  -32,  -24,  -11,  -21,  -18,  -12,   -7,   -5,   -7},
                                {  45,   55,   55,   42,   52,   49,   48,   47,   43,   44}};
static const Spectrum OPEN   = {{ -60,  -35,  -23,  -10,  -18,  -15,   -6,   -6,   -7,  -19},
                                { 140,  140,  140,  121,  144,  146,  140,  142,  131,  133}};
static const Spectrum CRASH  = {{ -60,  -60,  -25,   -4,  -12,   -9,   -7,  -16,  -38,  -60},
                                { 500,  500,  600,  570,  600,  600,  580,  520,  350,  300}};
static const Spectrum RIDE   = {{ -60,  -45,  -15,   -6,   -7,   -9,   -7,   -9,  -14,  -28},
                                { 500,  500,  600,  600,  600,  600,  560,  330,  130,   50}};
static const Spectrum BELL   = {{ -60,  -60,  -16,   -9,   -7,   -6,   -5,  -11,  -21,  -34},
                                { 300,  300,  360,  480,  500,  520,  370,  125,   50,   30}};

const DrumRecipe DRUM_RECIPES[DRUM_COUNT] = {
    //                    spectrum length peak    pan  ring  tone  bend strokes
    [DRUM_BLOCK]       = {&BLOCK,  1,     0.45,  0,    0,    620,  0.1,  1},
    [DRUM_KICK]        = {&KICK,   1,     0.95,  0,    0,     56,  1.8,  2},
    [DRUM_SNARE]       = {&SNARE,  1,     0.95, -0.1,  0.1,  188,  0.35, 3},
    [DRUM_CROSS_STICK] = {&STICK,  1,     0.65, -0.1,  0.7,    0,  0,    2},
    [DRUM_TOM_1]       = {&RACK,   0.8,   0.7,  -0.25, 0.3,  168,  0.3,  2},
    [DRUM_TOM_2]       = {&RACK,   0.9,   0.7,   0.1,  0.3,  132,  0.3,  2},
    [DRUM_TOM_3]       = {&FLOOR,  0.9,   0.75,  0.35, 0.3,   98,  0.3,  2},
    [DRUM_TOM_4]       = {&FLOOR,  1,     0.8,   0.5,  0.3,   78,  0.3,  1},
    [DRUM_HAT_PEDAL]   = {&CHICK,  1,     0.3,  -0.4,  0.4,    0,  0,    2},
    [DRUM_HAT_CLOSED]  = {&CLOSED, 0.9,   0.38, -0.4,  0.5,    0,  0,    3},
    [DRUM_HAT_LOOSE]   = {&CLOSED, 1.5,   0.38, -0.4,  0.5,    0,  0,    2},
    [DRUM_HAT_HALF]    = {&OPEN,   0.72,  0.4,  -0.4,  0.5,    0,  0,    2},
    [DRUM_HAT_OPEN]    = {&OPEN,   1.05,  0.4,  -0.4,  0.5,    0,  0,    2},
    [DRUM_HAT_WIDE]    = {&OPEN,   1.7,   0.4,  -0.4,  0.5,    0,  0,    1},
    [DRUM_CRASH]       = {&CRASH,  0.85,  0.5,  -0.35, 0.35,   0,  0,    1},
    [DRUM_CRASH_2]     = {&CRASH,  1,     0.5,   0.4,  0.35,   0,  0,    1},
    [DRUM_RIDE]        = {&RIDE,   1,     0.3,   0.4,  0.65,   0,  0,    1},
    [DRUM_BELL]        = {&BELL,   0.9,   0.36,  0.4,  0.95,   0,  0,    1},
};
// clang-format on

static const uint8_t DRUMS[MIDI_NOTES] = {
    [35] = DRUM_KICK,  [36] = DRUM_KICK,      [37] = DRUM_CROSS_STICK, [38] = DRUM_SNARE,
    [39] = DRUM_SNARE, [40] = DRUM_SNARE,     [41] = DRUM_TOM_4,       [42] = DRUM_HAT_CLOSED,
    [43] = DRUM_TOM_3, [44] = DRUM_HAT_PEDAL, [45] = DRUM_TOM_2,       [46] = DRUM_HAT_OPEN,
    [47] = DRUM_TOM_2, [48] = DRUM_TOM_1,     [49] = DRUM_CRASH,       [50] = DRUM_TOM_1,
    [51] = DRUM_RIDE,  [52] = DRUM_CRASH_2,   [53] = DRUM_BELL,        [55] = DRUM_CRASH,
    [56] = DRUM_BELL,  [57] = DRUM_CRASH_2,   [59] = DRUM_RIDE,
};

Drum drum_of_note(uint8_t general_midi_note) {
    return (Drum)DRUMS[general_midi_note];
}
