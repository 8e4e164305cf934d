#include "src/session/keeper.h"

#include "engine/maths.h"
#include "src/history/tapes.h"
#include "src/history/unstored.h"

#include <unistd.h>

#define FLUSH_MS 400.0 // a crash loses no more than this and a poll

History *keeper_open_history(const Listener *listener) {
    Fault fault;
    History *history = history_open(HISTORY_CREATE, &fault);
    if (!history) {
        listener_notice(listener, "Warning: takes are not being stored in the history: %s.",
                        fault.message);
    }
    return history;
}

void keeper_init(Keeper *keeper, Rig *rig, History *history, int32_t audio_mb) {
    *keeper = (Keeper){.rig = rig,
                       .journal.history = history,
                       .audio_mb = audio_mb,
                       .flushed_ms = -INFINITY,
                       .tape = NO_TAPE,
                       .standing.best_before = -1};
    // From the start, so that the queue holds the first moments by the time the tape is open.
    core_capture_audio(rig->driver->core, history && *rig->audio_in.port);
}

void keeper_cleanup(Keeper *keeper) {
    keeper_stop_capture(keeper);
    if (keeper->tape != NO_TAPE) {
        close(keeper->tape);
    }
    if (keeper->scribe) {
        scribe_finish(keeper->scribe);
    }
    ARRAY_CLEANUP(&keeper->waiting);
    journal_cleanup(&keeper->journal);
}

bool keeper_add(Keeper *keeper, TakeMessage message) {
    return !keeper->journal.history || ARRAY_PUSH(&keeper->waiting, message);
}

static void give_up(Keeper *keeper, const Fault *fault) {
    listener_notice(&keeper->rig->listener, "Warning: this take is not stored whole: %s.",
                    fault->message);
    keeper->journal.history = NULL;
}

static void start_capture(Keeper *keeper, const Take *take, int64_t start_frame) {
    const Rig *rig = keeper->rig;
    Fault fault;
    // The sound is moved as its hits are, with the audio input's latency in place of MIDI's.
    const int64_t origin_frame =
        start_frame + take_frame(take, rig->audio_in.latency.ms + rig->output.latency.ms +
                                           take->extra_latency_ms);
    keeper->tried_capture = true;
    keeper->tape_is_kept = keeper->audio_mb > 0 && take->id;
    keeper->tape = tapes_create(keeper->tape_is_kept ? take->id : 0, &fault);
    core_capture_audio(rig->driver->core, true);
    if (keeper->tape != NO_TAPE) {
        keeper->capture = capture_new(rig->driver->core, keeper->tape, origin_frame,
                                      !jack_port_connected(rig->driver->audio_in[1]), &fault);
    }
    if (!keeper->capture) {
        listener_notice(&rig->listener, "Warning: the module's sound is not being recorded: %s.",
                        fault.message);
    }
}

static bool flush(Keeper *keeper, Take *take, Fault *fault) {
    if (!keeper->scribe) {
        keeper->scribe = scribe_new(&keeper->journal, fault);
    }
    if (!keeper->scribe || !scribe_check(keeper->scribe, take, fault)) {
        return false;
    }
    // Where only the time has moved, the disk is troubled less often.
    const double every_ms = keeper->waiting.count || !take->id ? FLUSH_MS : 2 * FLUSH_MS;
    if (take->end_ms - keeper->flushed_ms >= every_ms &&
        scribe_offer(keeper->scribe, take, &keeper->rig->setup.sounds, &keeper->waiting)) {
        keeper->flushed_ms = take->end_ms;
    }
    return true;
}

void keeper_tend(Keeper *keeper, Take *take, int64_t start_frame) {
    Fault fault;
    if (keeper->journal.history && !flush(keeper, take, &fault)) {
        give_up(keeper, &fault);
    }
    // A patchbay may connect the input at any time. The tape is named after the take, so it waits
    // for that to be stored.
    if (*keeper->rig->audio_in.port && !keeper->tried_capture &&
        !keeper->rig->setup.wants_audio_in && (take->id || !keeper->journal.history)) {
        start_capture(keeper, take, start_frame);
    }
}

void keeper_stop_capture(Keeper *keeper) {
    Fault fault;
    core_capture_audio(keeper->rig->driver->core, false);
    if (keeper->capture && !capture_finish(keeper->capture, &fault)) {
        listener_notice(&keeper->rig->listener, "Warning: %s.", fault.message);
    }
    keeper->capture = NULL;
}

static void keep_in_a_file(const Keeper *keeper, const Take *take) {
    Path path;
    Fault fault;
    const int tape = keeper->tape_is_kept || keeper->audio_mb == 0 ? NO_TAPE : keeper->tape;
    if (unstored_save(take, &keeper->rig->setup.sounds, tape, &path, &fault)) {
        listener_notice(&keeper->rig->listener,
                        "The take is kept in %s until the history can take it in.", path.text);
    } else {
        listener_notice(&keeper->rig->listener,
                        "Warning: the take could not be kept in a file either: %s.", fault.message);
    }
}

void keeper_finish(Keeper *keeper, Take *take, const Result *result) {
    Fault fault;
    History *history = keeper->journal.history;
    if (keeper->scribe) {
        take->id = scribe_finish(keeper->scribe);
        keeper->scribe = NULL;
    }
    if (history &&
        !((journal_accept(&keeper->journal, &keeper->waiting) || FAIL_MEMORY(&fault)) &&
          journal_finish(&keeper->journal, take, &keeper->rig->setup.sounds, result, &fault) &&
          history_standing(history, take->id, &keeper->standing, &fault))) {
        give_up(keeper, &fault);
    }
    if (!keeper->journal.history && take->origin == ORIGIN_LIVE && take_has_begun(take)) {
        keep_in_a_file(keeper, take);
    }
    if (keeper->tape != NO_TAPE) {
        tapes_prune(keeper->audio_mb);
    }
}
