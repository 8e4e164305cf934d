// What the screen costs while nothing happens, and whether an endless metronome grows. The
// argument is the metronome's minutes; the default is one.
#include "tests/bench/bench.h"
#include "tests/support/terminal.h"

#include <unistd.h>

enum { IDLE_S = 20, SETTLE_S = 10, MOST_GROWTH_KIB = 256 };
#define MOST_IDLE_PCT 0.1

static pid_t open_screen(const char *arguments, const char *awaited) {
    stage_open((StageSetup){.rate_hz = 48000, .period_frames = 256});
    terminal_open(text_of("sh -c 'echo $$ >pid; exec tempolock %s " STAGE_PORTS "'", arguments), 80,
                  24);
    terminal_await(awaited);
    char *text = read_text("pid");
    const pid_t pid = (pid_t)strtol(text, NULL, 10);
    free(text);
    return pid;
}

int main(int argc, char *argv[]) {
    require(enter_sandbox(NULL) == 0, "no sandbox");
    pid_t pid = open_screen("", "start");
    sleep(SETTLE_S);
    const double all_ms = process_cpu_ms(pid);
    const double screen_ms = main_thread_cpu_ms(pid);
    sleep(IDLE_S);
    const double screen_pct = (main_thread_cpu_ms(pid) - screen_ms) / 10 / IDLE_S;
    printf("Idle: the screen takes %.3f%% of a core, and with JACK's cycles %.3f%%\n", screen_pct,
           (process_cpu_ms(pid) - all_ms) / 10 / IDLE_S);
    terminal_close(NULL);

    const unsigned minutes = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 1;
    pid = open_screen("play --preset metronome --bpm 400", "Bar ");
    sleep(SETTLE_S);
    const long first_kib = process_kib(pid, "RssAnon:");
    sleep(60 * minutes);
    const long last_kib = process_kib(pid, "RssAnon:");
    printf("Metronome at 400 BPM: %ld KiB, and %ld KiB after %u min\n", first_kib, last_kib,
           minutes);
    terminal_close(NULL);
    return screen_pct < MOST_IDLE_PCT && last_kib - first_kib < MOST_GROWTH_KIB ? 0 : 1;
}
