// Makes one steady 64-bit frame count out of JACK's 32-bit one, which wraps about once a day and
// may do so moments after we start. Plain arithmetic, so that tests can feed it made-up cycles.
#pragma once

#include "src/core/cycle.h"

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

    // How far our waking lags the frame count: as a rule, and at the least since it rose.
    double usual_lag_us, late_lag_us;
    bool late;
    int64_t late_frame;
} FrameClock;

// Moves on to the next cycle. In an xrun of a sound card, time passes that the frames do not show;
// that is returned a moment later, once it is clear that the server is not catching up. The
// server's own reports are no guide, since most are of another client that was merely late.
Stall frame_clock_advance(FrameClock *clock, CycleTimes times);

// A time on JACK's microsecond clock as frames from the present cycle's start, either side of it.
// PipeWire's own conversion is wrong for any time before the cycle.
int32_t frame_clock_offset(const FrameClock *clock, uint64_t time_us);
