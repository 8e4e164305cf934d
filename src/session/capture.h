// Writes the module's own sound to a tape, on a thread of its own, lined up with the click.
#pragma once

#include "src/core/core.h"

typedef struct Capture Capture;

// What arrives on the core's frame `origin_frame` goes to the tape's frame 0. With `mono` the left
// input serves for both sides. The tape stays the caller's.
Capture *capture_new(Core *core, int tape, int64_t origin_frame, bool mono, Fault *fault);

// The tape's frame up to which all has been written.
int64_t capture_frame(const Capture *capture);

// Writes what is left, and frees the capture. False if any write failed.
bool capture_finish(Capture *capture, Fault *fault);
