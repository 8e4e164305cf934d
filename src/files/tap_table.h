// Reads a table of taps: a time on each line, and perhaps a note and a velocity.
#pragma once

#include "engine/fault.h"
#include "midi/take.h"

// Appends the messages, in time order and at the file's own times. A fault names the line.
bool tap_table_read(const uint8_t *bytes, size_t size, TakeMessages *messages, Origin *origin,
                    Fault *fault);
