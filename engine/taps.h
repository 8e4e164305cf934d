// From hits to taps: setting aside what no one meant to play, and joining what was struck together.
#pragma once

#include "engine/hit.h"

// A window of 0 turns its rule off.
typedef struct {
    double bounce_ms, bounce_ratio;       // a much softer repeat on the same pad
    double crosstalk_ms, crosstalk_ratio; // a much softer hit on another pad, before or after
    double choke_ms, choke_velocity;      // a soft note just before its cymbal is choked
    double together_ms;                   // hits this close are one tap
} Filters;

extern const Filters DEFAULT_FILTERS;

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
