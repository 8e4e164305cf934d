// The real process callback on a real server, timed from inside: 64 frames, the built-in kit, and
// 40 hits a second with as many pedal messages.
#include "engine/statistics.h"
#include "src/files/settings.h"
#include "src/session/round.h"
#include "tests/bench/bench.h"
#include "tests/support/stage.h"

#include <unistd.h>

enum { RATE = 48000, PERIOD = 64, SECONDS = 30, CYCLES = SECONDS * RATE / PERIOD };
#define TARGET_PCT 2.0

static double cycles_ms[CYCLES];
static _Atomic size_t timed;
static _Atomic bool timing;

// The linker sends the driver's callback here.
int real_process(jack_nframes_t frames, void *data) __asm__("__real_driver_process");
int timed_process(jack_nframes_t frames, void *data) __asm__("__wrap_driver_process");
int timed_process(jack_nframes_t frames, void *data) {
    const double start_ms = clock_ms(CLOCK_THREAD_CPUTIME_ID);
    const int result = real_process(frames, data);
    if (timing && timed < CYCLES) {
        cycles_ms[timed] = clock_ms(CLOCK_THREAD_CPUTIME_ID) - start_ms;
        timed++;
    }
    return result;
}

int main(void) {
    static const uint8_t NOTES[] = {36, 42, 38, 51, 48, 49, 45, 46, 43, 57, 53};
    require(enter_sandbox(NULL) == 0, "no sandbox");
    Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = PERIOD});
    for (size_t i = 0; i < 40UL * (SECONDS + 5); i++) {
        stage_script(stage, (Scripted){(int64_t)i * RATE / 40, 3, {0xB9, 4, i % 128}});
        stage_hit(stage, (int64_t)i * RATE / 40 + 7, NOTES[i % COUNT_OF(NOTES)], 100);
    }
    const Setup setup = {.midi_in = {{"pads:out"}, 1},
                         .out = {{"ears:in"}, 1},
                         .client_name = "tempolock",
                         .sends_pads = true,
                         .sounds = DEFAULT_SOUNDS};
    const Drill drill = drill_plain(133, 100, 1);
    Rig *rig = rig_new(&setup, (Listener){0}, &fault);
    Round *round = rig ? round_new(rig, &drill, &(RoundSetup){ORIGIN_LIVE}, &fault) : NULL;
    require(round, "%s", fault.message);
    for (timing = true; timed < CYCLES; usleep(20000)) {
        assert_ok(round_poll(rig, round, &fault));
    }
    const size_t messages = round->take.messages.count;
    round_free(round);
    rig_free(rig);
    stage_close(NULL);

    require(array_sort(cycles_ms, CYCLES, sizeof(double), 0), "out of memory");
    const double pct_per_ms = 100.0 * RATE / PERIOD / 1000;
    const double tail_ms = cycles_ms[CYCLES - CYCLES / 1000];
    printf("%d cycles, %zu messages: median %.1f us (%.2f%%), 99th percentile %.1f us, 99.9th %.1f "
           "us (%.2f%%; target %.0f%%)\n",
           CYCLES, messages, 1000 * cycles_ms[CYCLES / 2], cycles_ms[CYCLES / 2] * pct_per_ms,
           1000 * cycles_ms[CYCLES - CYCLES / 100], 1000 * tail_ms, tail_ms * pct_per_ms,
           TARGET_PCT);
    return tail_ms * pct_per_ms < TARGET_PCT ? 0 : 1;
}
