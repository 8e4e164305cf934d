// The kit's own views: learning its map, and calibrating. The second is the program's own command,
// which needs the server to itself.
#include "src/app/inside.h"
#include "src/formats/text.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// Maps and latencies are read as a session opens.
static void reopen(Room *room) {
    Fault fault;
    room_disconnect(room);
    const bool ok = room_connect(room, &fault);
    room->lost = phrase("%s", ok ? "" : fault.message);
    room_show(room, ok ? VIEW_KIT : VIEW_LOST);
}

void room_poll_mapping(Room *room) {
    KitLearning *mapping = &room->mapping;
    Fault fault;
    Path path;
    if (room->view != VIEW_MAP) {
        return;
    }
    const Zone zone = mapping->zone;
    const bool ok = kit_learning_is_over(mapping) || kit_learning_hear(mapping, room->now) ||
                    FAIL_MEMORY(&fault);
    room->changed = room->changed || mapping->zone != zone;
    if (ok && !kit_learning_is_over(mapping)) {
        return;
    }
    const bool saved = ok && kit_learning_save(mapping, &room->now->wiring, NULL, &path, &fault);
    room_show(room, VIEW_KIT);
    if (saved) {
        reopen(room);
    }
    room_notice(room,
                saved ? phrase("Saved the map %s. It is used from now on.", mapping->kit.name).text
                      : fault.message);
}

static void add_all(GStrvBuilder *builder, const char *flag, const StringList *values) {
    for (size_t i = 0; i < values->count; i++) {
        g_strv_builder_add_many(builder, flag, values->items[i], NULL);
    }
}

static GStrv command_for(const Setup *setup, const char *way) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, path_of_program("tempolock").text, "calibrate", way, NULL);
    add_all(builder, "--midi-in", &setup->midi_in);
    add_all(builder, "--rtmidi", &setup->rtmidi);
    add_all(builder, "--out", &setup->out);
    add_all(builder, "--in", &setup->in);
    add_all(builder, "--card", &(StringList){{setup->server.card}, setup->server.card != NULL});
    return g_strv_builder_end(builder);
}

static void begin_calibration(Room *room, const char *way) {
    Calibrating *calibrating = &room->calibrating;
    g_auto(GStrv) command = command_for(&room->setup, way);
    g_autoptr(GError) error = NULL;
    *calibrating = (Calibrating){0};
    room_disconnect(room);
    if (g_spawn_async_with_pipes(NULL, command, NULL,
                                 G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                 &calibrating->pid, NULL, NULL, &calibrating->messages, &error)) {
        g_unix_set_fd_nonblocking(calibrating->messages, true, NULL);
    } else {
        reopen(room);
        room_notice(room, error->message);
    }
}

// Returns whether it ended well.
static bool end_calibration(Calibrating *calibrating) {
    int status = 0;
    waitpid(calibrating->pid, &status, 0);
    close(calibrating->messages);
    calibrating->pid = 0;
    return status == 0;
}

void room_cancel_calibration(Room *room) {
    if (room->calibrating.pid) {
        kill(room->calibrating.pid, SIGINT);
        end_calibration(&room->calibrating);
    }
}

void room_poll_calibration(Room *room) {
    Calibrating *calibrating = &room->calibrating;
    char news[TEXT_SIZE] = "";
    const ssize_t size = calibrating->pid ? read(calibrating->messages, news, sizeof news - 1) : -1;
    if (size > 0) {
        g_strlcat(calibrating->said, news, sizeof calibrating->said);
        room->changed = true;
    } else if (size == 0) {
        const bool stored = end_calibration(calibrating);
        const char *failure = strstr(calibrating->said, "tempolock: ");
        reopen(room);
        room_notice(
            room, stored    ? "Calibrated."
                  : failure ? text_trim(phrase("Not calibrated: %s", strchr(failure, ' ') + 1).text)
                            : "Not calibrated.");
    }
}

void room_act_on_equipment(Room *room, RoomAction action) {
    static const char *const WAYS[] = {"loopback", "module", "tap"};
    const bool back = goes_back(action);
    if (room->calibrating.pid) {
        if (back) {
            room_cancel_calibration(room);
            reopen(room);
        }
    } else if (back) {
        room_show(room, room->view == VIEW_KIT ? VIEW_HOME : VIEW_KIT);
    } else if (room->view == VIEW_MAP && action == ROOM_START) {
        kit_learning_skip(&room->mapping);
        room_poll_mapping(room);
    } else if (room->view == VIEW_CALIBRATE && action >= ROOM_BY_CABLE &&
               action <= ROOM_BY_TAPPING) {
        begin_calibration(room, WAYS[action - ROOM_BY_CABLE]);
    } else if (room->view == VIEW_KIT && action == ROOM_PAD_SOUND) {
        room_list_sounds(room);
    } else if (room->view == VIEW_KIT && action == ROOM_START) {
        room_start(room);
    } else if (room->view == VIEW_KIT &&
               (action == ROOM_MAP || action == ROOM_CALIBRATE || action == ROOM_LEARN)) {
        kit_learning_cleanup(&room->mapping);
        memset(room->notices, 0, sizeof room->notices);
        room_show(room, action == ROOM_MAP     ? VIEW_MAP
                        : action == ROOM_LEARN ? VIEW_LEARN
                                               : VIEW_CALIBRATE);
    }
}
