// An hour of rock on the built-in kit, exported as a 24-bit stereo WAV on tmpfs.
#include "engine/base/statistics.h"
#include "engine/exercise/drill.h"
#include "src/report/export.h"
#include "tests/bench/bench.h"
#include "tests/support/simulate.h"

#include <unistd.h>

enum { RUNS = 5, RATE = 48000, BARS = 1800 };
#define MOST_CPU_S 2.0

int main(void) {
    require(enter_sandbox(NULL) == 0, "no sandbox");
    const Exercise exercise = drill_plain(120, BARS, 0);
    const Hits *hits = &simulate(&exercise, STYLE_ROCK, GOOD_DRUMMER, 1)->hits;
    Take take;
    take_init(&take, &exercise, ORIGIN_DEMO);
    take.end_ms = 2000.0 * BARS;
    bool ok =
        drill_unroll(&exercise, &take.schedule) &&
        schedule_map_tempo(&take.schedule, schedule_first_beat(&take.schedule), &take.tempo) &&
        ARRAY_PUSH(&take.sources, (Source){.kit = kit_general_midi()});
    for (const Hit *hit = hits->items; ok && hit < hits->items + hits->count; hit++) {
        ok = take_add(&take, (TakeMessage){hit->ms, {0x99, hit->note, hit->velocity}});
    }
    require(ok, "out of memory");

    char path[64];
    snprintf(path, sizeof path, "/dev/shm/tempolock-bench-%d.wav", getpid());
    const Export job = {{[FORM_WAV] = path}, .audio = {{RATE, 2, 24}, DEFAULT_SOUNDS, NO_TAPE}};
    double cpu_s[RUNS];
    for (int run = 0; run < RUNS; run++) {
        const double start_ms = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
        ok = export_take(&take, NULL, &job, &fault);
        cpu_s[run] = (clock_ms(CLOCK_PROCESS_CPUTIME_ID) - start_ms) / 1000;
        unlink(path);
        assert_ok(ok);
    }
    printf("%zu hits in an hour: %.2f s of CPU (target %.0f)\n", hits->count, median(cpu_s, RUNS),
           MOST_CPU_S);
    take_cleanup(&take);
    return median(cpu_s, RUNS) < MOST_CPU_S ? 0 : 1;
}
