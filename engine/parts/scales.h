// Scales and arpeggios in any key, made from their names: "f-sharp-minor-scale",
// "bb-major-arpeggio".
#pragma once

#include "engine/parts/part.h"

bool scale_is_named(const char *name);

// Two octaves up and down, with the hands an octave apart. The name is one that scale_is_named
// takes.
bool scale_write(const char *name, Part *part, Fault *fault);

extern const char *const LISTED_SCALES[]; // a first few, by difficulty; it ends with NULL
