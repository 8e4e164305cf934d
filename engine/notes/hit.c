#include "engine/notes/hit.h"

#include <stdio.h>

const char *const REJECT_NAMES[REJECT_REASONS] = {
    "counted", "bounce", "crosstalk", "choke", "left out", "dropout", "other channel", "command"};

static const PadName NAMES[NAMED_PADS] = {
    {"kick"},  {"snare"}, {"hi-hat"},  {"hi-hat pedal"}, {"tom 1"},    {"tom 2"},     {"tom 3"},
    {"tom 4"}, {"crash"}, {"crash 2"}, {"ride"},         {"low keys"}, {"high keys"}, {"tap"},
};

PadName pad_name(Pad pad) {
    if (pad < NAMED_PADS) {
        return NAMES[pad];
    }
    PadName name;
    snprintf(name.text, sizeof name.text, "note %d", pad - PAD_NOTE_0);
    return name;
}
