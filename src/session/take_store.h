// Keeps a round: its hits in the history, and the module's sound on a tape. Nothing here can stop
// the playing; what fails becomes a notice.
#pragma once

#include "src/history/figures.h"
#include "src/history/journal.h"
#include "src/jack/rig.h"
#include "src/session/capture.h"
#include "src/session/history_writer.h"

typedef struct {
    Rig *rig;
    Journal journal;       // its history is NULL where nothing is stored, or once that has failed
    HistoryWriter *writer; // has the journal while the round is played
    TakeMessages waiting;  // for the scribe
    int32_t audio_mb;
    double flushed_ms;
    int tape;
    bool tape_is_kept; // in the history
    Capture *capture;
    bool tried_capture;
    Standing standing; // once it has finished
} TakeStore;

// The user's history, or NULL after a notice that says why not.
History *take_store_open_history(const Listener *listener);

// `audio_mb` is how much sound the history may hold.
void take_store_init(TakeStore *store, Rig *rig, History *history, int32_t audio_mb);
void take_store_cleanup(TakeStore *store);

bool take_store_add(TakeStore *store, TakeMessage message); // false when memory runs out

// Call it on each poll of a round that began on the core's frame `start_frame`.
void take_store_tend(TakeStore *store, Take *take, int64_t start_frame);

void take_store_stop_capture(TakeStore *store);
void take_store_finish(TakeStore *store, Take *take, const Result *result);
