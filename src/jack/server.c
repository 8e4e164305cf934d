#include "src/jack/server.h"

#include "src/jack/cards.h"
#include "src/jack/graph.h"

#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRY_DEMO "`tempolock demo` needs no sound card"
#define RELAUNCHED "TEMPOLOCK_UNDER_PW_JACK"
#define OWN_LIBRARIES "TEMPOLOCK_LIBRARY_PATH" // as it was before pw-jack changed it
#define SINKLESS "TEMPOLOCK_PIPEWIRE_HAS_NO_SINK"

enum { POLL_US = 10000, LOCK_POLLS = 300 };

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

// Every thread is asked, since PipeWire does not tell which is its own, and rtkit acts from
// outside.
bool server_runs_us_in_real_time(void) {
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    bool real_time = false;
    for (const char *id; threads && (id = g_dir_read_name(threads));) {
        const int policy = sched_getscheduler((pid_t)strtol(id, NULL, 10)) & ~SCHED_RESET_ON_FORK;
        real_time = real_time || policy == SCHED_FIFO || policy == SCHED_RR;
    }
    return real_time;
}

int server_open_lock(const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "/dev/shm/%s-%ld.lock", name, (long)getuid());
    return open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
}

// A holder that hangs keeps the others waiting only for a while.
static int take_lock(const char *name, int operation) {
    char path[PATH_SIZE];
    const int lock = server_open_lock(name, path);
    for (int poll = 0; lock >= 0 && poll < LOCK_POLLS && flock(lock, operation | LOCK_NB) != 0;
         poll++) {
        usleep(POLL_US);
    }
    return lock;
}

int server_guard_metadata(bool to_delete) {
    return take_lock("tempolock-metadata", to_delete ? LOCK_EX : LOCK_SH);
}

void server_unlock(int lock) {
    if (lock >= 0) {
        close(lock);
    }
}

jack_client_t *server_join(const char *client_name) {
    jack_set_error_function(say_nothing);
    jack_set_info_function(say_nothing);
    if (server_is_pipewire()) {
        setenv("PIPEWIRE_LATENCY", "256/48000", 0);
        setenv("PIPEWIRE_DEBUG", "0", 0);
    }
    // Clients of one name share a socket while they open, even on different servers, so ours take
    // turns.
    const int turn = take_lock("tempolock-join", LOCK_EX);
    const int guard = server_guard_metadata(false);
    jack_client_t *client = jack_client_open(client_name, JackNoStartServer, NULL);
    server_unlock(guard);
    server_unlock(turn);
    return client;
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
    const char *libraries = getenv("LD_LIBRARY_PATH");
    setenv(OWN_LIBRARIES, libraries ? libraries : "", 1);
    execvp(command[0], command);
    fault_set(fault, STATUS_FAILED,
              "PipeWire is running, but pw-jack is missing; install the package pipewire-jack");
}

// Some desktops run PipeWire for video alone, and leave the card to PulseAudio. Returns only if
// this PipeWire is the best there is.
static void leave_sinkless_pipewire(jack_client_t *client, const ServerWish *wish) {
    PortInfos sinks = {0};
    Cards cards = {0};
    Fault ignored;
    const bool leaves = wish->argv && !wish->names_output && getenv(OWN_LIBRARIES) &&
                        !getenv("JACK_NO_START_SERVER") &&
                        graph_default_ports(client, PORT_AUDIO_SINK, &sinks, &ignored) &&
                        sinks.count == 0 && cards_list(NULL, &cards, &ignored);
    ARRAY_CLEANUP(&sinks);
    ARRAY_CLEANUP(&cards);
    if (leaves) {
        g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
        setenv("LD_LIBRARY_PATH", g_getenv(OWN_LIBRARIES), 1);
        unsetenv(OWN_LIBRARIES);
        unsetenv(RELAUNCHED);
        setenv(SINKLESS, "1", 1);
        execv(self, wish->argv);
    }
}

static jack_client_t *start_own(const ServerWish *wish, Server *started, Fault *fault) {
    Fault cause;
    if (!server_start_on_card(started, wish->card, wish->interrupted, &cause)) {
        return FAIL_NULL(fault, "%s, and %s; " TRY_DEMO,
                         is_set(SINKLESS) ? "PipeWire has no audio output"
                         : wish->card     ? "no JACK server is running"
                                          : "no JACK server or PipeWire is running",
                         cause.message);
    }
    jack_client_t *client = server_join(wish->client_name);
    return client ? client
                  : FAIL_NULL(fault, "the JACK server that was just started does not answer");
}

jack_client_t *server_find(const ServerWish *wish, Server *started, Fault *fault) {
    jack_client_t *client = server_join(wish->client_name);
    if (client) {
        leave_sinkless_pipewire(client, wish);
        if (wish->card) {
            started->news = phrase("A server is running already, so --card is not used.");
        }
        return client;
    }
    if (server_is_pipewire() || is_set(RELAUNCHED)) {
        return FAIL_NULL(fault, "PipeWire does not answer; start it (systemctl --user start "
                                "pipewire), or start jackd; " TRY_DEMO);
    }
    // Someone who names a server or a card wants that one and no other.
    const char *named = is_set("JACK_DEFAULT_SERVER") ? getenv("JACK_DEFAULT_SERVER") : NULL;
    if (!named && !wish->card && !is_set(SINKLESS) && pipewire_is_running()) {
        if (!wish->argv) {
            return FAIL_NULL(
                fault, "JACK has gone, but PipeWire is running; quit and start again to use it");
        }
        relaunch_under_pipewire(wish->argv, fault);
        return NULL;
    }
    if (getenv("JACK_NO_START_SERVER")) {
        return FAIL_NULL(fault, "the JACK server '%s' is not running; start it first; " TRY_DEMO,
                         named ? named : "default");
    }
    return start_own(wish, started, fault);
}
