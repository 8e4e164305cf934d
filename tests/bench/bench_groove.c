// How long the analysis takes, and that it grows in step with the take.
#include "tests/bench/bench.h"
#include "tests/support/simulate.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define TARGET_MS 50.0

static double time_round(Style style, int32_t scale) {
    const Exercise exercise = drill_plain(110, 4 * scale, 8 * scale);
    Simulation *simulation =
        simulate(&exercise, style,
                 (Habits){.motor_ms = 16, .clock_pct = 1, .rush_pct = 2, .fill_share = 0.25}, 1);
    double runs_ms[5];
    for (size_t run = 0; run < COUNT_OF(runs_ms); run++) {
        const double start_ms = clock_ms(CLOCK_THREAD_CPUTIME_ID);
        judge(simulation);
        runs_ms[run] = clock_ms(CLOCK_THREAD_CPUTIME_ID) - start_ms;
    }
    const double ms = median(runs_ms, COUNT_OF(runs_ms));

    printf("%-9s %5d bars %6zu hits %8.1f ms %6ld KiB peak\n", STYLE_NAMES[style], 12 * scale,
           simulation->hits.count, ms, process_kib(getpid(), "VmHWM:"));
    return ms;
}

int main(void) {
    double slowest_ms = 0;
    for (int style = 0; style < STYLE_COUNT; style++) {
        slowest_ms = fmax(slowest_ms, time_round((Style)style, 1));
    }
    const double tenfold_ms = time_round(STYLE_FUNK, 10);
    const double hundredfold_ms = time_round(STYLE_FUNK, 100);
    printf("12 bars: at most %.1f ms (target %.0f); ten times longer again: %.1f times the time\n",
           slowest_ms, TARGET_MS, hundredfold_ms / tenfold_ms);
    return slowest_ms < TARGET_MS && hundredfold_ms < 15 * tenfold_ms ? 0 : 1;
}
