// The module's own sound for one take: headerless 24-bit little-endian stereo at the take's rate,
// starting on the first click. With no header there is nothing for a crash to leave unfinished, one
// thread can read while another writes, and what was never written reads as silence.
#pragma once

#include "engine/base/capacity.h"

#include <stdbool.h>
#include <stdint.h>

enum { NO_TAPE = -1 }; // as a descriptor

// At most MAX_BLOCK_FRAMES at a time. Writing drops what lies before frame 0. Both set errno.
bool tape_write(int tape, int64_t frame, const float *left, const float *right, uint32_t frames);
bool tape_read(int tape, int64_t frame, float *left, float *right, uint32_t frames);
