#include "src/jack/frame_clock.h"

#include "engine/maths.h"

// A callback can be this late, and two periods more, with the sound card still fed.
#define SLACK_US 10000.0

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
    // jackd counts the last cycle before a change of buffer size at the new size, though it was
    // played at the old.
    const bool resized = times.frames != before.frames && step == (int32_t)times.frames;
    const bool forward = resized || step >= (int32_t)before.frames;
    const uint32_t passed = forward && !resized ? (uint32_t)step : before.frames;
    clock->start_frame += passed;

    const double shown_us = 1e6 * (passed + 2 * fmax(times.frames, before.frames)) / clock->rate_hz;
    return forward && (double)(int64_t)(times.woken_us - before.woken_us) < shown_us + SLACK_US;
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
