#include "src/jack/server.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRY_DEMO "`tempolock demo` needs no sound card"
#define RELAUNCHED "TEMPOLOCK_UNDER_PW_JACK"

enum {
    POLL_US = 10000,
    START_POLLS = 1000,
    STOP_POLLS = 300,
    // jackd registers at most 8 servers, and a killed one keeps its place until its name is used
    // again, so the names are few and fixed.
    PRIVATE_NAMES = 7,
};

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

static void say_nothing(const char *message) {
    (void)message;
}

bool server_is_pipewire(void) {
    return strstr(jack_get_version_string(), "PipeWire") != NULL;
}

static int open_lock(const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "/dev/shm/%s-%ld.lock", name, (long)getuid());
    return open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
}

jack_client_t *server_join(const char *client_name) {
    jack_set_error_function(say_nothing);
    jack_set_info_function(say_nothing);
    if (server_is_pipewire()) {
        setenv("PIPEWIRE_LATENCY", "256/48000", 0);
        setenv("PIPEWIRE_DEBUG", "0", 0);
    }
    // Clients of one name share a socket while they open, even on different servers, so ours take
    // turns. One that hangs holds up the others only for a while.
    char path[PATH_SIZE];
    const int lock = open_lock("tempolock-join", path);
    for (int poll = 0; lock >= 0 && poll < STOP_POLLS && flock(lock, LOCK_EX | LOCK_NB) != 0;
         poll++) {
        usleep(POLL_US);
    }
    jack_client_t *client = jack_client_open(client_name, JackNoStartServer, NULL);
    if (lock >= 0) {
        close(lock);
    }
    return client;
}

typedef struct {
    pid_t parent;
    int lock;
} Heritage;

// In the child. Ctrl-C must reach us first, so that the take is closed while the server still runs.
// If we are killed outright, the kernel ends the server. It inherits the lock, so that the name
// stays taken for as long as it lives.
static void become_jackd(void *data) {
    const Heritage *heritage = data;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != heritage->parent) {
        _exit(1);
    }
    if (heritage->lock > 0) {
        fcntl(heritage->lock, F_SETFD, 0);
    }
}

static bool spawn(Server *server, char *argv[], Fault *fault) {
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                              G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(NULL, argv, NULL, flags, become_jackd, &(Heritage){getpid(), server->lock},
                       &server->pid, &error)) {
        return error->code == G_SPAWN_ERROR_NOENT
                   ? FAIL(fault, "jackd is not installed; install the package jackd2")
                   : FAIL(fault, "cannot start jackd: %s", error->message);
    }
    for (int poll = 0; poll < START_POLLS; poll++) {
        usleep(POLL_US);
        if (waitpid(server->pid, NULL, WNOHANG) == server->pid) {
            server->pid = 0;
            return FAIL(fault, "jackd would not start on %s", server->about);
        }
        jack_client_t *probe = server_join("tempolock-probe");
        if (probe) {
            jack_client_close(probe);
            return true;
        }
    }
    return FAIL(fault, "jackd did not answer on %s", server->about);
}

void server_stop(Server *server) {
    if (server->pid > 0) {
        kill(server->pid, SIGTERM);
        for (int poll = 0; waitpid(server->pid, NULL, WNOHANG) == 0; poll++) {
            if (poll == STOP_POLLS) {
                kill(server->pid, SIGKILL);
            }
            usleep(POLL_US);
        }
    }
    if (server->lock > 0) {
        close(server->lock);
    }
    *server = (Server){0};
}

static bool claim_name(Server *server, char name[NAME_SIZE], Fault *fault) {
    for (int number = 1; number <= PRIVATE_NAMES; number++) {
        char path[PATH_SIZE];
        snprintf(name, NAME_SIZE, "tempolock-%d", number);
        const int lock = open_lock(name, path);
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
    *server = (Server){.about = "its dummy driver"};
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
    if (!spawn(server, argv, fault)) {
        server_stop(server);
        return false;
    }
    return true;
}

static bool pipewire_is_running(void) {
    const char *folder =
        is_set("PIPEWIRE_RUNTIME_DIR") ? getenv("PIPEWIRE_RUNTIME_DIR") : getenv("XDG_RUNTIME_DIR");
    const char *remote = getenv("PIPEWIRE_REMOTE");
    remote = remote && *remote ? remote : "pipewire-0";
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder && *remote != '/' ? folder : "", remote);
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISSOCK(facts.st_mode);
}

// Debian's PipeWire keeps its JACK library off the usual path. Returns only if it fails.
static void relaunch_under_pipewire(char *const argv[], Fault *fault) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "pw-jack", self, NULL);
    g_strv_builder_addv(builder, (const char **)argv + 1);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    setenv(RELAUNCHED, "1", 1);
    execvp(command[0], command);
    fault_set(fault, STATUS_FAILED,
              "PipeWire is running, but pw-jack is missing; install the package pipewire-jack");
}

static bool start_on_card(Server *server, Fault *fault) {
    glob_t found;
    if (glob("/dev/snd/pcmC*D*p", 0, NULL, &found) != 0) {
        return FAIL(fault, "no JACK server or PipeWire is running, and there is no sound card to "
                           "start one on; " TRY_DEMO);
    }
    char *rest = NULL;
    const long card = strtol(found.gl_pathv[0] + strlen("/dev/snd/pcmC"), &rest, 10);
    *server = (Server){0};
    snprintf(server->about, sizeof server->about, "hw:%ld,%ld", card, strtol(rest + 1, NULL, 10));
    globfree(&found);
    if (!is_set("DBUS_SESSION_BUS_ADDRESS")) {
        setenv("JACK_NO_AUDIO_RESERVATION", "1",
               0); // with no session bus, asking for the card fails
    }
    // No MIDI bridge: jackd's own add a period of delay, and RtMidi reaches the same devices.
    char *argv[] = {"jackd", "-d", "alsa", "-d", server->about, "-r",
                    "48000", "-p", "256",  "-n", "2",           NULL};
    if (!spawn(server, argv, fault)) {
        const Fault cause = *fault;
        server_stop(server);
        return FAIL(fault,
                    "%s; close what else is using the card, or start JACK yourself; " TRY_DEMO,
                    cause.message);
    }
    return true;
}

jack_client_t *server_find(const char *client_name, char *const argv[], Server *started,
                           Fault *fault) {
    jack_client_t *client = server_join(client_name);
    if (client) {
        return client;
    }
    if (server_is_pipewire() || is_set(RELAUNCHED)) {
        return FAIL_NULL(fault, "PipeWire does not answer; start it (systemctl --user start "
                                "pipewire), or start jackd; " TRY_DEMO);
    }
    // Someone who names a server wants that one and no other.
    const char *named = is_set("JACK_DEFAULT_SERVER") ? getenv("JACK_DEFAULT_SERVER") : NULL;
    if (!named && !argv && pipewire_is_running()) {
        return FAIL_NULL(fault,
                         "JACK has gone, but PipeWire is running; quit and start again to use it");
    }
    if (!named && pipewire_is_running()) {
        relaunch_under_pipewire(argv, fault);
        return NULL;
    }
    if (getenv("JACK_NO_START_SERVER") || !started) {
        return FAIL_NULL(fault, "the JACK server '%s' is not running; start it first; " TRY_DEMO,
                         named ? named : "default");
    }
    if (!start_on_card(started, fault)) {
        return NULL;
    }
    client = server_join(client_name);
    return client ? client
                  : FAIL_NULL(fault, "the JACK server that was just started does not answer");
}
