// An hour of click at 133 BPM as a 16-bit mono WAV on tmpfs, beside klick and beside dd.
#include "engine/base/statistics.h"
#include "tests/bench/bench.h"
#include "tests/support/program.h"

#include <sys/stat.h>
#include <unistd.h>

enum { RUNS = 5, BYTES = 3600 * 48000 * 2 };

int main(void) {
    static const char *const TOOLS[][3] = {{"tempolock",
                                            "tempolock click --bpm 133 --audible 1995 --silent 0 "
                                            "--count-in 0 --channels 1 --bits 16 --wav ",
                                            ""},
                                           {"klick", "klick -r 48000 -W ", " 1995 133"},
                                           {"dd", "dd if=/dev/zero bs=64000 count=5400 of=", ""}};
    require(enter_sandbox(NULL) == 0, "no sandbox");
    char path[64];
    snprintf(path, sizeof path, "/dev/shm/tempolock-bench-%d.wav", getpid());

    // They take turns, so that a busy moment falls on all alike.
    double ms[COUNT_OF(TOOLS)][RUNS];
    for (size_t turn = 0; turn < RUNS * COUNT_OF(TOOLS); turn++) {
        const size_t tool = turn % COUNT_OF(TOOLS);
        const double start_ms = clock_ms(CLOCK_MONOTONIC);
        Run run = run_start(text_of("%s%s%s", TOOLS[tool][1], path, TOOLS[tool][2]));
        run_wait(&run);
        ms[tool][turn / COUNT_OF(TOOLS)] = clock_ms(CLOCK_MONOTONIC) - start_ms;
        struct stat facts = {0};
        stat(path, &facts);
        unlink(path);
        require(run.status == 0 && labs(facts.st_size - BYTES) < 100, "%s: %s", TOOLS[tool][0],
                run.err);
        run_cleanup(&run);
    }
    for (size_t tool = 0; tool < COUNT_OF(TOOLS); tool++) {
        printf("%-10s %5.0f ms\n", TOOLS[tool][0], median(ms[tool], RUNS));
    }
    const double speed = median(ms[1], RUNS) / median(ms[0], RUNS);
    printf("%.1f times klick's speed (target 2)\n", speed);
    return speed >= 2 ? 0 : 1;
}
