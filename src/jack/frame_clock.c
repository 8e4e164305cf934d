#include "src/jack/frame_clock.h"

#include "engine/maths.h"

bool frame_clock_advance(FrameClock *clock, CycleTimes times) {
    const CycleTimes before = clock->times;
    clock->times = times;
    if (!clock->started) {
        clock->started = true;
        clock->start_frame = times.start_frame;
        return true;
    }
    // The count can jump back when PipeWire moves us to another device. Ours only goes forward.
    const int32_t step = (int32_t)(times.start_frame - before.start_frame);
    const bool forward = step >= (int32_t)before.frames;
    clock->start_frame += forward ? (uint32_t)step : before.frames;
    return forward;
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
