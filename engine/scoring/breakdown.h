// What a teacher looks at: the timing and weight of each pad, and of each step of the bar.
#pragma once

#include "engine/base/statistics.h"
#include "engine/notes/hit.h"
#include "engine/time/pattern.h"

// One judged hit. In a silence it is measured against the player's own pulse, plus their usual
// offset, so that it compares with one under the click.
typedef struct {
    float ms; // negative is ahead
    uint8_t beat_in_bar;
    Step step;
    Pad pad;
    uint8_t velocity;
    bool silent;
    bool telling; // neither faint nor in a fill, so advice may rest on it
} Placing;

typedef struct {
    Moments click_ms, silence_ms;
    Moments telling_ms; // of both
    Moments velocity;
} Timing;

typedef struct {
    uint8_t beat_in_bar;
    Step step;
    bool all_pads;
    Pad pad;
    Timing timing;
} StepTiming;

// A zeroed one is empty.
typedef struct {
    ARRAY(Placing) placings;
    Timing pads[PAD_COUNT];
    ARRAY(StepTiming) steps; // in the bar's order; for each step all pads together, then each pad
} Breakdown;

// False when memory runs out.
bool breakdown_add(Breakdown *breakdown, Placing placing);
void breakdown_cleanup(Breakdown *breakdown);

Moments timing_all_ms(const Timing *timing); // under the click and in the silence together
double step_beat(const StepTiming *step);    // its place in the bar, unswung
