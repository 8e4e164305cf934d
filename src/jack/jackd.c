#include "src/jack/jackd.h"

#include "src/jack/cards.h"
#include "src/jack/server.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POLL_US = 10000,
    START_POLLS = 1000,
    STALL_POLLS = 200,
    STOP_POLLS = 300,
    CARD_RATE_HZ = 48000, // a card that lacks it runs at its nearest
    SHORTEST_PERIOD = 256,
    LONGEST_PERIOD = 2048,
    TRIAL_FRAMES = CARD_RATE_HZ / 2,
    MOST_TRIAL_XRUNS = 2, // a start often has one
    // jackd registers at most 8 servers, and a killed one keeps its place until its name is used
    // again, so the names are few and fixed.
    PRIVATE_NAMES = 7,
};

typedef struct {
    pid_t parent;
    int lock;
} Heritage;

// In the child. Ctrl-C must reach us first, so that the take is closed while the server still runs.
// If we are killed outright, the kernel ends the server; one on a card may be too stuck to be
// asked. It inherits the lock, so that the name stays taken for as long as it lives.
static void become_jackd(void *data) {
    const Heritage *heritage = data;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, heritage->lock > 0 ? SIGTERM : SIGKILL);
    if (getppid() != heritage->parent) {
        _exit(1);
    }
    if (heritage->lock > 0) {
        fcntl(heritage->lock, F_SETFD, 0);
    }
}

// A client that tries a new server out. It has a thread of its own, since any call to a server that
// is stuck on its card waits until that server is killed.
typedef struct {
    uint32_t wanted_frames;
    _Atomic uint32_t frames, xruns;
    atomic_bool joined, done, cancelled;
} Trial;

static int count_frames(jack_nframes_t frames, void *trial) {
    ((Trial *)trial)->frames += frames;
    return 0;
}

static int count_xrun(void *trial) {
    ((Trial *)trial)->xruns++;
    return 0;
}

static void *try_out(void *data) {
    Trial *trial = data;
    jack_client_t *client = NULL;
    while (!client && !trial->cancelled) {
        usleep(POLL_US);
        client = server_join("tempolock-probe");
    }
    if (client && trial->wanted_frames) {
        trial->joined = true;
        jack_set_process_callback(client, count_frames, trial);
        jack_set_xrun_callback(client, count_xrun, trial);
        jack_activate(client);
        while (trial->frames < trial->wanted_frames && !trial->cancelled) {
            usleep(POLL_US);
        }
    }
    if (client) {
        jack_client_close(client);
    }
    trial->done = true;
    return NULL;
}

typedef enum { START_RUNS, START_REFUSED, START_FALTERS, START_IMPOSSIBLE } Start;

static Start watch_trial(Server *server, const Trial *trial, bool (*interrupted)(void),
                         Fault *fault) {
    int joined_polls = 0;
    for (int poll = 0; !trial->done; poll++) {
        usleep(POLL_US);
        joined_polls += trial->joined;
        if (interrupted && interrupted()) {
            fault_set(fault, STATUS_FAILED, "interrupted while jackd was starting");
            return START_IMPOSSIBLE;
        }
        if (waitpid(server->pid, NULL, WNOHANG) == server->pid) {
            server->pid = 0;
            return trial->joined ? START_FALTERS : START_REFUSED;
        }
        if (poll == START_POLLS || joined_polls == STALL_POLLS) {
            return START_FALTERS;
        }
    }
    return trial->xruns > MOST_TRIAL_XRUNS ? START_FALTERS : START_RUNS;
}

// Only START_IMPOSSIBLE comes with a fault, and only START_RUNS leaves a server.
static Start spawn(Server *server, char *argv[], uint32_t trial_frames, bool (*interrupted)(void),
                   Fault *fault) {
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(NULL, argv, NULL, flags, become_jackd, &(Heritage){getpid(), server->lock},
                       &server->pid, &error)) {
        fault_set(fault, STATUS_FAILED, "%s",
                  error->code == G_SPAWN_ERROR_NOENT
                      ? "jackd is not installed; install the package jackd2"
                      : phrase("cannot start jackd: %s", error->message).text);
        return START_IMPOSSIBLE;
    }
    Trial trial = {trial_frames};
    pthread_t thread;
    const int no_thread = pthread_create(&thread, NULL, try_out, &trial);
    if (no_thread) {
        fault_set(fault, STATUS_FAILED, "cannot start a thread: %s", strerror(no_thread));
    }
    const Start start =
        no_thread ? START_IMPOSSIBLE : watch_trial(server, &trial, interrupted, fault);
    trial.cancelled = true;
    if (start != START_RUNS) {
        server_kill(server);
    }
    if (!no_thread) {
        pthread_join(thread, NULL);
    }
    return start;
}

void server_kill(Server *server) {
    if (server->pid > 0) {
        kill(server->pid, SIGKILL);
        waitpid(server->pid, NULL, 0);
    }
    server->pid = 0;
}

void server_stop(Server *server) {
    const int guard = server->pid > 0 ? server_guard_metadata(true) : -1;
    if (server->pid > 0) {
        kill(server->pid, SIGTERM);
    }
    for (int poll = 0; server->pid > 0 && poll < STOP_POLLS; poll++) {
        server->pid = waitpid(server->pid, NULL, WNOHANG) == 0 ? server->pid : 0;
        usleep(server->pid ? POLL_US : 0);
    }
    server_kill(server);
    server_unlock(guard);
    if (server->lock > 0) {
        close(server->lock);
    }
    *server = (Server){0};
}

static bool claim_name(Server *server, char name[NAME_SIZE], Fault *fault) {
    for (int number = 1; number <= PRIVATE_NAMES; number++) {
        char path[PATH_SIZE];
        snprintf(name, NAME_SIZE, "tempolock-%d", number);
        const int lock = server_open_lock(name, path);
        if (lock < 0) {
            return FAIL(fault, "cannot write %s, where JACK keeps its files: %s", path,
                        strerror(errno));
        }
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
            server->lock = lock;
            return true;
        }
        close(lock);
    }
    return FAIL(fault, "%d private JACK servers are running already; wait for one to end",
                PRIVATE_NAMES);
}

bool server_start_private(Server *server, uint32_t rate_hz, uint32_t period_frames, Fault *fault) {
    *server = (Server){0};
    char name[NAME_SIZE];
    char rate[16];
    char period[16];
    if (!claim_name(server, name, fault)) {
        return false;
    }
    snprintf(rate, sizeof rate, "%u", rate_hz);
    snprintf(period, sizeof period, "%u", period_frames);
    setenv("JACK_DEFAULT_SERVER", name, 1);
    setenv("JACK_NO_AUDIO_RESERVATION", "1", 1);
    // -S makes the server wait for its clients, so that a busy machine drops no cycles.
    char *argv[] = {"jackd", "-n", name, "-r", "-S", "-d", "dummy", "-r", rate, "-p", period, NULL};
    const int guard = server_guard_metadata(false);
    const Start start = spawn(server, argv, 0, NULL, fault);
    server_unlock(guard);
    if (start != START_RUNS) {
        server_stop(server);
    }
    return start == START_RUNS ||
           (start != START_IMPOSSIBLE && FAIL(fault, "jackd would not start on its dummy driver"));
}

// Sets `why` unless it runs.
static Start try_card(Server *server, const Card *card, bool (*interrupted)(void), Phrase *why,
                      Fault *fault) {
    // Over the session bus, jackd can ask a desktop's sound server to let go of the card.
    const bool may_ask = !getenv("JACK_NO_AUDIO_RESERVATION");
    const int error = card_error(card, false);
    Phrase name = phrase("hw:%d,%d", card->number, card->device);
    bool duplex = card_error(card, true) == 0 || (error == EBUSY && may_ask);
    Start start = error && !(error == EBUSY && may_ask) ? START_REFUSED : START_FALTERS;
    int32_t period = SHORTEST_PERIOD;
    while (start == START_FALTERS && period <= LONGEST_PERIOD) {
        Phrase rate = phrase("%d", CARD_RATE_HZ);
        Phrase frames = phrase("%d", period);
        // No MIDI bridge: jackd's own add a period of delay, and RtMidi reaches the same devices.
        char *argv[] = {"jackd",     "-d", "alsa",    duplex ? "-d" : "-P",
                        name.text,   "-r", rate.text, "-p",
                        frames.text, "-n", "2",       NULL};
        start = spawn(server, argv, TRIAL_FRAMES, interrupted, fault);
        if (start == START_RUNS) {
            server->news = phrase("Started jackd on %s (%s%s), with %d frames a period; it stops "
                                  "when tempolock does.",
                                  name.text, card->id, duplex ? "" : ", output only", period);
        } else if (start == START_REFUSED && duplex) {
            duplex = false;
            start = START_FALTERS;
        } else if (start == START_REFUSED && !error && period < LONGEST_PERIOD) {
            period *= 2; // it may have no period so short
            start = START_FALTERS;
        } else {
            period *= 2;
        }
    }
    *why = phrase("%s (%s): %s", name.text, card->id,
                  error                    ? card_advice(error)
                  : start == START_FALTERS ? "it does not keep time, even at 2048 frames a period"
                                           : "jackd refuses it; `jackd -d alsa -d CARD` says why");
    return start;
}

bool server_start_on_card(Server *server, const char *card, bool (*interrupted)(void),
                          Fault *fault) {
    Cards cards = {0};
    *server = (Server){0};
    if (!getenv("DBUS_SESSION_BUS_ADDRESS")) {
        setenv("JACK_NO_AUDIO_RESERVATION", "1", 0); // with no bus, asking for the card fails
    }
    Start start = cards_list(card, &cards, fault) ? START_REFUSED : START_IMPOSSIBLE;
    Phrase first_why = {""};
    for (size_t i = 0; i < cards.count && start != START_RUNS && start != START_IMPOSSIBLE; i++) {
        Phrase why;
        start = try_card(server, &cards.items[i], interrupted, &why, fault);
        first_why = i == 0 && start != START_RUNS ? why : first_why;
    }
    if (start == START_RUNS && *first_why.text) {
        server->news = phrase("%s Not on %s.", server->news.text, first_why.text);
    } else if (start != START_RUNS && start != START_IMPOSSIBLE) {
        fault_set(fault, STATUS_FAILED, "jackd cannot start on %s%s", first_why.text,
                  cards.count > 1 ? ", nor on any other card" : "");
    }
    ARRAY_CLEANUP(&cards);
    return start == START_RUNS;
}
