// The drill, the part and the kit map that the panel has chosen. They are kept whole, so that a
// host's session needs none of the user's files, and the plugin need read none.
#pragma once

#include "engine/exercise/exercise.h"

enum { CHOICE_NOTES = 512, CHOICE_NUMBERS = 7000, PLUGIN_SECTIONS = 80 };

// A zeroed one leaves all to the ports, and the map to the playing.
typedef struct {
    char drill_title[NAME_SIZE];
    Drill drill; // no blocks for none
    Metre metre;
    Part part; // its notes are those below; none for no part
    PartNote notes[CHOICE_NOTES];
    Kit kit; // no name for none
} Choice;

// As it travels, and as sessions store it. New numbers go at the end.
typedef struct {
    uint32_t count;
    float numbers[CHOICE_NUMBERS];
} ChoiceWire;

bool choice_fits_drill(const Exercise *exercise); // it is not too long, and depends on no playing
void choice_set_part(Choice *choice, const Part *part); // of at most CHOICE_NOTES; may be NULL

// Neither allocates. The first is false if it is too long; the second if it is damaged, and then
// nothing is chosen.
bool choice_write(const Choice *choice, ChoiceWire *wire);
bool choice_read(Choice *choice, const ChoiceWire *wire);

// The round, where the ports ask for `target`. It borrows the part.
void choice_make_round(const Choice *choice, const Target *target, bool follows_host,
                       Exercise *round);
