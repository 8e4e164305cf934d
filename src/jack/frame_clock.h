// Makes one steady 64-bit frame count out of JACK's 32-bit one, which wraps about once a day and
// may do so moments after we start. Plain arithmetic, so that tests can feed it made-up cycles.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What the server says of a cycle.
typedef struct {
    uint32_t start_frame, frames;
    uint64_t start_us, end_us;
    uint64_t woken_us; // when we were called
} CycleTimes;

typedef struct {
    uint32_t rate_hz;
    bool started;
    CycleTimes times;    // of the present cycle
    int64_t start_frame; // likewise
} FrameClock;

// Moves on to the next cycle. Returns false if the server's clock was broken on the way, or if time
// has passed that its frames do not show, as in an xrun of jackd's ALSA driver.
bool frame_clock_advance(FrameClock *clock, CycleTimes times);

// A time on JACK's microsecond clock as frames from the present cycle's start, either side of it.
// PipeWire's own conversion is wrong for any time before the cycle.
int32_t frame_clock_offset(const FrameClock *clock, uint64_t time_us);
