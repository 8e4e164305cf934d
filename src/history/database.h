// The history's SQLite file. `History` is all that the layers above see of it; the rest is for this
// folder alone.
#pragma once

#include "engine/fault.h"
#include "src/files/paths.h"

typedef struct History History;

typedef enum {
    HISTORY_EXISTING, // with no file yet, an empty history that leaves none behind
    HISTORY_CREATE,
} HistoryMode;

// Brings an older file up to date. One that is newer, damaged or not ours is left exactly as it is.
History *history_open(HistoryMode mode, Fault *fault);
void history_close(History *history);
