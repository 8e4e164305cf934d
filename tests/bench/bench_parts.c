// How long a five-minute part of 3,000 notes takes to judge, and that ten times as much takes ten
// times that.
#include "engine/exercise/part_round.h"
#include "src/formats/part_file.h"
#include "tests/bench/bench.h"
#include "tests/support/simulate.h"

#include <unistd.h>

#define TARGET_MS 100.0

enum { BARS = 150, MISTAKE_EVERY = 25 };

// Twenty notes a bar.
static const char GROOVE[] = "Tempo: 120\nHH|xxxxxxxxxxxx|\nSD|-g-O-----O-g|\nBD|o----oo----o|\n";

static double time_round(int32_t scale, bool free) {
    Part *part = part_read((Document){"groove", (const uint8_t *)GROOVE, strlen(GROOVE)}, "groove",
                           (MidiChoice){0}, &fault);
    require(part, "%s", fault.message);
    const PartPlan plan = plan_of_whole(part);
    Exercise exercise = part_round(&plan);
    exercise.drill.blocks[0].bars = exercise.drill.blocks[1].bars = BARS * scale / 2;
    if (free) {
        part_set_free(&exercise, BARS * scale);
    }
    Simulation *simulation =
        simulate(&exercise, STYLE_ROCK, (Habits){.motor_ms = 14, .clock_pct = 1, .rush_pct = 2}, 1);
    for (size_t i = 0; i < simulation->hits.count; i += MISTAKE_EVERY) {
        simulation->hits.items[i].pad = PAD_TOM_1;
    }
    double runs_ms[5];
    for (size_t run = 0; run < COUNT_OF(runs_ms); run++) {
        const double start_ms = clock_ms(CLOCK_THREAD_CPUTIME_ID);
        judge(simulation);
        runs_ms[run] = clock_ms(CLOCK_THREAD_CPUTIME_ID) - start_ms;
    }
    const double ms = median(runs_ms, COUNT_OF(runs_ms));
    const PartJudgement *judgement = &simulation->result.assessment.part;
    printf("%-7s %6zu notes, %6d played %8.1f ms %6ld KiB peak\n", free ? "free" : "in time",
           judgement->notes.count, judgement->counts[NOTE_PLAYED], ms,
           process_kib(getpid(), "VmHWM:"));
    part_free(part);
    return ms;
}

int main(void) {
    const double once_ms[] = {time_round(1, false), time_round(1, true)};
    const double tenfold_ms[] = {time_round(10, false), time_round(10, true)};
    return fmax(once_ms[0], once_ms[1]) < TARGET_MS && tenfold_ms[0] < 15 * once_ms[0] &&
                   tenfold_ms[1] < 15 * once_ms[1]
               ? 0
               : 1;
}
