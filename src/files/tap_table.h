// Reads a table of taps: a time on each line, and perhaps a note and a velocity.
#pragma once

#include "engine/fault.h"
#include "midi/take.h"

// Fills in the take's messages, in time order and at the file's own times, and its origin. A fault
// names the line.
bool tap_table_read(const uint8_t *bytes, size_t size, Take *take, Fault *fault);
