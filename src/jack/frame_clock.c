#include "src/jack/frame_clock.h"

#include "engine/base/maths.h"

#define LEAST_STALL_US 10000.0 // less is within a good drummer's own scatter
#define CATCH_UP_S 0.1
#define CREEP_US_A_SECOND 5000.0 // far more than any two crystals differ by

static double lag_us(const FrameClock *clock) {
    return (double)clock->times.woken_us - 1e6 * (double)clock->start_frame / clock->rate_hz;
}

static Stall find_stall(FrameClock *clock, uint32_t passed_frames) {
    const double lag = lag_us(clock);
    if (lag < clock->usual_lag_us + LEAST_STALL_US) {
        clock->usual_lag_us =
            fmin(lag, clock->usual_lag_us + CREEP_US_A_SECOND * passed_frames / clock->rate_hz);
        clock->late = false;
        return (Stall){0};
    }
    clock->late_lag_us = clock->late ? fmin(clock->late_lag_us, lag) : lag;
    clock->late_frame = clock->late ? clock->late_frame : clock->start_frame;
    clock->late = (double)(clock->start_frame - clock->late_frame) < CATCH_UP_S * clock->rate_hz;
    if (clock->late) {
        return (Stall){0};
    }
    const Stall stall = {clock->late_frame, nearest((clock->late_lag_us - clock->usual_lag_us) *
                                                    clock->rate_hz / 1e6)};
    clock->usual_lag_us = clock->late_lag_us;
    return stall;
}

Stall frame_clock_advance(FrameClock *clock, CycleTimes times) {
    const CycleTimes before = clock->times;
    clock->times = times;
    // The count can jump back when PipeWire moves us to another device. Ours only goes forward.
    const int32_t step = (int32_t)(times.start_frame - before.start_frame);
    // jackd counts the last cycle before a change of buffer size at the new size, though it was
    // played at the old.
    const bool resized = times.frames != before.frames && step == (int32_t)times.frames;
    const uint32_t passed =
        !resized && step >= (int32_t)before.frames ? (uint32_t)step : before.frames;
    clock->start_frame = clock->started ? clock->start_frame + passed : times.start_frame;
    // Another buffer size wakes us at another point of the period.
    const double moved_us = 1e6 * fabs((double)times.frames - before.frames) / clock->rate_hz;
    clock->usual_lag_us = clock->started ? clock->usual_lag_us + moved_us : lag_us(clock);
    clock->started = true;
    return find_stall(clock, passed);
}

int32_t frame_clock_offset(const FrameClock *clock, uint64_t time_us) {
    const double nominal = clock->rate_hz / 1e6;
    const double measured =
        clock->times.frames / (double)(int64_t)(clock->times.end_us - clock->times.start_us);
    // The server's estimate is wild for a while after an xrun.
    const double frames_per_us = fabs(measured / nominal - 1) < 0.05 ? measured : nominal;
    const double frames = (double)(int64_t)(time_us - clock->times.start_us) * frames_per_us;
    return (int32_t)nearest(clamp(frames, -0x1p30, 0x1p30));
}
