// From hits to taps: setting aside what no one meant to play, and joining what was struck together.
#pragma once

#include "engine/notes/kit.h"

// Marks the unmeant hits of one source. Other sources are other instruments and cannot cause them.
void taps_filter(Hits *hits, uint8_t source, const Filters *filters);

// Appends a tap for each group of counted hits: the time of the loudest, the earliest among equals.
// Bare times are never joined. False when memory runs out.
bool taps_join(const Hits *hits, double together_ms, Numbers *taps_ms);

// Whether a counted hit only decorates a stroke: the grace note of a flam or a drag, or the softer
// half of a flat flam. It is played early on purpose, so its timing is not judged.
bool taps_is_grace(const Hits *hits, size_t index);

// The velocity below which a hit is faint for this player: a ghost note, or a false trigger.
double taps_faint_velocity(const Hits *hits);
