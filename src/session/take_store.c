#include "src/session/take_store.h"

#include "engine/base/maths.h"
#include "src/history/tapes.h"
#include "src/history/unstored.h"

#include <unistd.h>

#define FLUSH_MS 400.0 // a crash loses no more than this and a poll

History *take_store_open_history(const Listener *listener) {
    Fault fault;
    History *history = history_open(HISTORY_CREATE, &fault);
    if (!history) {
        listener_notice(listener, "Warning: takes are not being stored in the history: %s.",
                        fault.message);
    }
    return history;
}

void take_store_init(TakeStore *store, Rig *rig, History *history, int32_t audio_mb) {
    *store = (TakeStore){.rig = rig,
                         .journal.history = history,
                         .audio_mb = audio_mb,
                         .flushed_ms = -INFINITY,
                         .tape = NO_TAPE,
                         .standing.best_before = -1};
    // From the start, so that the queue holds the first moments by the time the tape is open.
    core_capture_audio(rig->driver->core, history && *rig->audio_in.port);
}

void take_store_cleanup(TakeStore *store) {
    take_store_stop_capture(store);
    if (store->tape != NO_TAPE) {
        close(store->tape);
    }
    if (store->writer) {
        history_writer_finish(store->writer);
    }
    ARRAY_CLEANUP(&store->waiting);
    journal_cleanup(&store->journal);
}

bool take_store_add(TakeStore *store, TakeMessage message) {
    return !store->journal.history || ARRAY_PUSH(&store->waiting, message);
}

static void give_up(TakeStore *store, const Fault *fault) {
    listener_notice(&store->rig->listener, "Warning: this take is not stored whole: %s.",
                    fault->message);
    store->journal.history = NULL;
}

static void start_capture(TakeStore *store, const Take *take, int64_t start_frame) {
    const Rig *rig = store->rig;
    Fault fault;
    // The sound is moved as its hits are, with the audio input's latency in place of MIDI's.
    const int64_t origin_frame =
        start_frame + take_frame(take, rig->audio_in.latency.ms + rig->output.latency.ms +
                                           take->extra_latency_ms);
    store->tried_capture = true;
    store->tape_is_kept = store->audio_mb > 0 && take->id;
    store->tape = tapes_create(store->tape_is_kept ? take->id : 0, &fault);
    core_capture_audio(rig->driver->core, true);
    if (store->tape != NO_TAPE) {
        store->capture = capture_new(rig->driver->core, store->tape, origin_frame,
                                     !jack_port_connected(rig->driver->audio_in[1]), &fault);
    }
    if (!store->capture) {
        listener_notice(&rig->listener, "Warning: the module's sound is not being recorded: %s.",
                        fault.message);
    }
}

static bool flush(TakeStore *store, Take *take, Fault *fault) {
    if (!store->writer) {
        store->writer = history_writer_new(&store->journal, fault);
    }
    if (!store->writer || !history_writer_check(store->writer, take, fault)) {
        return false;
    }
    // Where only the time has moved, the disk is troubled less often.
    const double every_ms = store->waiting.count || !take->id ? FLUSH_MS : 2 * FLUSH_MS;
    if (take->end_ms - store->flushed_ms >= every_ms &&
        history_writer_offer(store->writer, take, &store->rig->setup.sounds, &store->waiting)) {
        store->flushed_ms = take->end_ms;
    }
    return true;
}

void take_store_tend(TakeStore *store, Take *take, int64_t start_frame) {
    Fault fault;
    if (store->journal.history && !flush(store, take, &fault)) {
        give_up(store, &fault);
    }
    // A patchbay may connect the input at any time. The tape is named after the take, so it waits
    // for that to be stored.
    if (*store->rig->audio_in.port && !store->tried_capture && !store->rig->setup.wants_audio_in &&
        (take->id || !store->journal.history)) {
        start_capture(store, take, start_frame);
    }
}

void take_store_stop_capture(TakeStore *store) {
    Fault fault;
    core_capture_audio(store->rig->driver->core, false);
    if (store->capture && !capture_finish(store->capture, &fault)) {
        listener_notice(&store->rig->listener, "Warning: %s.", fault.message);
    }
    store->capture = NULL;
}

static void keep_in_a_file(const TakeStore *store, const Take *take) {
    Path path;
    Fault fault;
    const int tape = store->tape_is_kept || store->audio_mb == 0 ? NO_TAPE : store->tape;
    if (unstored_save(take, &store->rig->setup.sounds, tape, &path, &fault)) {
        listener_notice(&store->rig->listener,
                        "The take is kept in %s until the history can take it in.", path.text);
    } else {
        listener_notice(&store->rig->listener,
                        "Warning: the take could not be kept in a file either: %s.", fault.message);
    }
}

void take_store_finish(TakeStore *store, Take *take, const Result *result) {
    Fault fault;
    History *history = store->journal.history;
    if (store->writer) {
        take->id = history_writer_finish(store->writer);
        store->writer = NULL;
    }
    if (history &&
        !((journal_accept(&store->journal, &store->waiting) || FAIL_MEMORY(&fault)) &&
          journal_finish(&store->journal, take, &store->rig->setup.sounds, result, &fault) &&
          history_standing(history, take->id, &store->standing, &fault))) {
        give_up(store, &fault);
    }
    if (!store->journal.history && take->origin == ORIGIN_LIVE && take_has_begun(take)) {
        keep_in_a_file(store, take);
    }
    if (store->tape != NO_TAPE) {
        tapes_prune(store->audio_mb);
    }
}
