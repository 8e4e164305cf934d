// From launch to the first click with a five-minute song, and the memory that an hour's needs.
#include "engine/base/statistics.h"
#include "tests/bench/bench.h"
#include "tests/support/band.h"
#include "tests/support/stage.h"

#include <signal.h>
#include <unistd.h>

enum { RUNS = 5, RATE = 48000 };

static void record(const char *path, double seconds) {
    Numbers beats_ms =
        band_record(path, (BandSetup){120, 0, seconds, .rate_hz = 44100, .full = true});
    ARRAY_CLEANUP(&beats_ms);
}

// Plays on for `frames`, and gives the most memory that was in use by then.
static double start_ms(const char *path, int speed_pct, size_t frames, long *peak_kib) {
    const Stage *stage = stage_open((StageSetup){.rate_hz = RATE, .period_frames = 256});
    const double launch_ms = clock_ms(CLOCK_MONOTONIC);
    Run run = run_start(text_of(
        "tempolock play --song %s --song-bpm 120 --speed %d --json " STAGE_PORTS, path, speed_pct));
    while (!stage->heard) {
        require(clock_ms(CLOCK_MONOTONIC) < launch_ms + 60000, "%s never started", path);
        usleep(1000);
    }
    const double ms = clock_ms(CLOCK_MONOTONIC) - launch_ms;
    stage_await(stage, frames);
    *peak_kib = process_kib(run.pid, "VmHWM:");
    kill(run.pid, SIGINT);
    run_wait(&run);
    run_cleanup(&run);
    stage_close(NULL);
    return ms;
}

int main(void) {
    static const char *const FILES[] = {"song.wav", "song.flac", "song.ogg", "song.mp3"};
    require(enter_sandbox(NULL) == 0, "no sandbox");
    bool met = true;
    long peak_kib = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(FILES); i++) {
        const bool slowed = i % 2;
        double ms[RUNS];
        if (!slowed) {
            record(FILES[i / 2], 300);
        }
        for (size_t run = 0; run < RUNS; run++) {
            ms[run] = start_ms(FILES[i / 2], slowed ? 75 : 100, 0, &peak_kib);
        }
        printf("%-10s at %3d%%: %4.0f ms (target %d)\n", FILES[i / 2], slowed ? 75 : 100,
               median(ms, RUNS), slowed ? 3000 : 1000);
        met = met && median(ms, RUNS) < (slowed ? 3000 : 1000);
    }
    record("hour.flac", 3600);
    const double ms = start_ms("hour.flac", 75, 20UL * RATE, &peak_kib);
    printf("an hour of FLAC at 75%%: starts in %.1f s, and needs %ld MB (target 200)\n", ms / 1000,
           peak_kib * 1024 / 1000000);
    return met && peak_kib * 1024 < 200000000 ? 0 : 1;
}
