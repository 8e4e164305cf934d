#include "tests/equipment/guest.h"

#include <signal.h>
#include <unistd.h>

static Run daemons[64];
static size_t daemon_count;
static Run *module;

static int status_of(const char *command, bool required) {
    Run run = run_start(text_of("sh -c \"%s\"", command));
    run_wait(&run);
    const int status = run.status;
    require(status == 0 || !required, "`%s` failed: %s%s", command, run.out, run.err);
    run_cleanup(&run);
    return status;
}

void shell(const char *command) {
    status_of(command, true);
}

void shell_await(const char *command) {
    for (int tries = 0; status_of(command, tries == 100) != 0; tries++) {
        pause_ms(200);
    }
}

void pause_ms(int32_t ms) {
    usleep((useconds_t)ms * 1000);
}

Run *daemon_start(const char *command) {
    require(daemon_count < COUNT_OF(daemons), "too many daemons");
    daemons[daemon_count] = run_start(command);
    return &daemons[daemon_count++];
}

void daemon_stop(Run *daemon) {
    if (daemon->pid) {
        kill(daemon->pid, SIGTERM);
        run_wait(daemon);
        run_cleanup(daemon);
    }
    daemon->pid = 0;
}

Run *module_plug(const char *product) {
    module = daemon_start(
        text_of("'%s/tests/equipment/usb_module' Roland '%s' 250", PROGRAM_FOLDER, product));
    return module;
}

void module_await(void) {
    shell_await("grep -q 'MIDI 1' /proc/asound/seq/clients && udevadm settle");
}

void module_unplug(void) {
    daemon_stop(module);
}

void jackd_start(const char *options) {
    daemon_start(text_of("jackd -d alsa -d hw:Dummy -r 48000 -p 1024 -n 2 %s", options));
    shell("jack_wait -w -t 20");
}

Run *pipewire_start_desktop(void) {
    const char *folder = getenv("XDG_RUNTIME_DIR");
    setenv("DBUS_SESSION_BUS_ADDRESS", text_of("unix:path=%s/bus", folder), 1);
    daemon_start("dbus-daemon --session --nofork --address=$DBUS_SESSION_BUS_ADDRESS");
    shell_await("test -S bus");
    daemon_start("pipewire");
    shell_await("pw-link -o");
    Run *wireplumber = daemon_start("wireplumber");
    shell_await("pw-link -i | grep playback_FR && pw-link -o | grep Through");
    return wireplumber;
}

Run round_start(const char *options) {
    const Run round = run_start(text_of("tempolock " ROUND " %s", options));
    run_await(&round, "Play with the click");
    return round;
}

void round_check(Run *round, bool away) {
    run_wait(round);
    require(round->status == 0 && round->json, "the round failed: %s", round->err);
    // The guest's clock races while it waits for a file. Time that the server loses then is not
    // added back, and the take says so.
    const bool disturbed = strstr(round->out, "\"dropout\"") != NULL;
    const double slack_ms = disturbed ? 90 : 30;
    double latest_ms = NAN;
    const json_t *hits = json_at(round->json, "hits");
    for (size_t i = 0; i < json_array_size(hits); i++) {
        const json_t *hit = json_array_get(hits, i);
        const double ms = number_at(hit, "ms");
        if (ms > 0 && json_is_true(json_at(hit, "counted"))) {
            const double since_ms = ms - latest_ms;
            require(!(since_ms < 125 || fabs(remainder(since_ms, 250)) > slack_ms ||
                      (!away && !disturbed && since_ms > 300)),
                    "a stroke at %.0f ms follows one at %.0f ms\n%s", ms, latest_ms,
                    strstr(round->out, "\"outages\""));
            latest_ms = ms;
        }
    }
    require(latest_ms > 5500, "the last stroke was at %.0f ms\n%s", latest_ms, round->err);
    require(json_array_size(json_at(round->json, "sources")) == 1, "not one source\n%s",
            round->err);
    require((strstr(round->out, "\"unplugged\"") != NULL) == away, "%s\n%s",
            away ? "the time away is not told" : "it is said to have been away", round->err);
    assert_true(!away || json_is_false(json_at(round->json, "reliable")));
    assert_near(number_at(round->json, "classic.tempo_bpm"), 240, disturbed ? 6 : 2);
}

int guest_prepare(void **state) {
    (void)state;
    unsetenv("JACK_NO_START_SERVER");
    unsetenv("DBUS_SESSION_BUS_ADDRESS");
    setenv("JACK_NO_AUDIO_RESERVATION", "1", 1);
    shell_await("modprobe -r snd-aloop snd-dummy");
    shell("rm -rf config data state bus; modprobe snd-dummy && udevadm settle");
    return 0;
}

int guest_tidy(void **state) {
    (void)state;
    while (daemon_count) {
        daemon_stop(&daemons[--daemon_count]);
    }
    return 0;
}
