// What a teacher would say of a take: at most two sentences, and only what the figures bear out.
#pragma once

#include "engine/groove/groove.h"

typedef struct {
    char sentences[2][160];
    size_t count;

    // The two busy pads that sit furthest apart, if they are clearly apart.
    bool has_leader;
    Pad leader, follower;
    double lead_ms;
} Advice;

Advice advice_of(const Groove *groove, const Schedule *schedule);

// Why no pulse was followed, as a sentence; "" if one was.
const char *doubt_reason(Doubt doubt);
