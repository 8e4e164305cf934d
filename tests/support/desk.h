// A rig with no server: the test is its clock, and its one device plays a script.
#pragma once

#include "src/session/studio.h"
#include "tests/support/workbench.h"

#include <stdatomic.h>

enum { DESK_RATE_HZ = 8000, DESK_BLOCK = DESK_RATE_HZ / 100 };

typedef struct {
    Rig rig;
    bool may_relaunch; // as it was opened
    atomic_bool dead;
    _Atomic uint32_t tendings;
    int64_t frame, sounded_frame;
    ARRAY(Timed) script; // on the core's frames
    size_t played;
    Numbers onsets_ms; // of the click
    float mix_peak;    // which fades within a quarter of a second

} Desk;

extern Desk desk; // the latest to be opened

Rig *desk_open(const Setup *setup, Listener listener, Fault *cause); // a RigOpener

void desk_hit(double ms, uint8_t note, uint8_t velocity); // in time order
void desk_run(double ms);                                 // for so much longer
double desk_now_ms(void);
