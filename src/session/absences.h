// Turns the time that a device or the output is unplugged into outages of the take.
#pragma once

#include "src/core/rig.h"

typedef struct {
    uint32_t departures; // that have been seen
    bool away;
    bool counted;     // as a dropout, which it is not while the count-in has time to spare
    double played_ms; // its latest message, which the caller sets; NaN for none
    double left_ms;
} Absence;

typedef struct {
    Absence of[MAX_SOURCES], output;
    bool had_device;
} Absences;

void absences_init(Absences *absences, const Wiring *wiring);

// Call it on each poll. A device that leaves while the player is on another, or when they are no
// longer `playing`, is no outage.
void absences_note(Absences *absences, const Wiring *wiring, bool playing, double now_ms,
                   Take *take);
