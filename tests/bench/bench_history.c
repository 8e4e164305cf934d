// The commands that read the history, with 50,000 takes in it.
#include "tests/bench/bench.h"
#include "tests/support/archive.h"
#include "tests/support/stage.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

// Copies of one real take, with all its rows, spread over five years and forty courses.
static const char MULTIPLY[] =
    "BEGIN; WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 50000)"
    " INSERT INTO takes SELECT i, started_s + i * 3150, date(started_s + i * 3150, 'unixepoch'), "
    "0, 'drill-' || (i % 40), 'drill-' || (i % 40), 60 + i % 120,"
    " strftime('%Y%m%d', started_s + i * 3150, 'unixepoch'), i % 9 = 0, seconds, end_ms, 0, 0, 1, "
    "1, hits, scoring, 400 + i * 7919 % 600, spread_ms, end_drift_ms, tempo_error_pct, i % 40, "
    "scorer FROM n, "
    "takes;"
    " INSERT INTO details SELECT id, description, click, click_pct, sound, kit_pct FROM takes, "
    "details WHERE id > 1;"
    " INSERT INTO messages SELECT id, number, frame, source, status, key, value FROM takes CROSS "
    "JOIN messages WHERE id > 1;"
    " INSERT INTO silences SELECT id, start_beat, takes.bpm, bars, silences.score, 0, id % 5 - 2 "
    "FROM takes, silences WHERE id > 1; COMMIT";

static double time_command(const char *arguments) {
    const double start_ms = clock_ms(CLOCK_MONOTONIC);
    Run run = run_tempolock(0, text_of("%s >/dev/null", arguments));
    run_cleanup(&run);
    return clock_ms(CLOCK_MONOTONIC) - start_ms;
}

// From launch until a listener hears the first click.
static double time_start_up(const char *arguments) {
    const Stage *stage = stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
    const double start_ms = clock_ms(CLOCK_MONOTONIC);
    Run run = run_start(text_of("tempolock %s " STAGE_PORTS, arguments));
    while (!stage->heard && clock_ms(CLOCK_MONOTONIC) < start_ms + 5000) {
        usleep(200);
    }
    const double ms = clock_ms(CLOCK_MONOTONIC) - start_ms;
    kill(run.pid, SIGINT);
    run_wait(&run);
    run_cleanup(&run);
    stage_close(NULL);
    return ms;
}

static bool report(double (*measure)(const char *), const char *arguments, double target_ms) {
    double runs_ms[5];
    for (size_t run = 0; run < COUNT_OF(runs_ms); run++) {
        runs_ms[run] = measure(arguments);
    }
    const double ms = median(runs_ms, COUNT_OF(runs_ms));
    printf("%-32s %7.1f ms (target %.0f)\n", arguments, ms, target_ms);
    return ms < target_ms;
}

int main(void) {
    const Exercise exercise = drill_plain(100, 4, 4);
    History *history = enter_sandbox(NULL) == 0 ? history_open(HISTORY_CREATE, &fault) : NULL;
    require(history, "%s", fault.message);
    archive_store(history, archive_take(simulate(&exercise, STYLE_ROCK, GOOD_DRUMMER, 1), "TD-17",
                                        time(NULL) - 50000LL * 3150));
    history_close(history);
    archive_sql(MULTIPLY);

    bool met = report(time_start_up, "play --preset coach", 100);
    const char *const lists[] = {"history",       "history --preset absent", "history daily",
                                 "history bests", "history --json",          "history --csv"};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        met = report(time_command, lists[i], i < 4 ? 100 : 500) && met;
    }
    return report(time_command, "report", 1000) && met ? 0 : 1;
}
