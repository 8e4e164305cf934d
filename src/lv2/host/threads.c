// Some samplers load on threads of their own, and LV2 has no way to ask when they are done. Linux
// can say whether those threads are still at work.
#include "src/lv2/host/hosted.h"

#include <string.h>

#define FOLDER "/proc/self/task"

// A thread that only polls is found at work now and then, so a few looks may fail.
enum { LOOK_US = 2000, LOOKS = 40, MOST_BUSY_LOOKS = 3, MOST_LOADING_S = 180 };

GHashTable *threads_list(void) {
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GDir) folder = g_dir_open(FOLDER, 0, NULL);
    for (const char *id = NULL; folder && (id = g_dir_read_name(folder));) {
        g_hash_table_add(ids, g_strdup(id));
    }
    return ids;
}

// Running, waiting to run, or waiting for a disk.
static gboolean is_busy(gpointer id, gpointer value, gpointer before) {
    (void)value;
    g_autofree char *path = g_strconcat(FOLDER "/", id, "/stat", NULL);
    g_autofree char *facts = NULL;
    const char *name_end =
        !g_hash_table_contains(before, id) && g_file_get_contents(path, &facts, NULL, NULL)
            ? strrchr(facts, ')')
            : NULL;
    return name_end && (name_end[2] == 'R' || name_end[2] == 'D');
}

static gboolean is_newer(gpointer id, gpointer value, gpointer before) {
    (void)value;
    return !g_hash_table_contains(before, id);
}

bool threads_await_newer(GHashTable *before, Fault *fault) {
    const gint64 end_us = g_get_monotonic_time() + (gint64)MOST_LOADING_S * G_USEC_PER_SEC;
    for (int looks = 0, busy = 0; looks < LOOKS; looks++, g_usleep(LOOK_US)) {
        g_autoptr(GHashTable) now = threads_list();
        if (!g_hash_table_find(now, is_newer, before)) {
            return true;
        }
        busy += g_hash_table_find(now, is_busy, before) != NULL;
        if (busy > MOST_BUSY_LOOKS) {
            looks = busy = 0;
        }
        if (g_get_monotonic_time() > end_us) {
            return FAIL(fault, "it was still loading after %d seconds", MOST_LOADING_S);
        }
    }
    return true;
}
