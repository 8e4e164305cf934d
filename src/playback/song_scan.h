// Listens through a recording before it is played.
#pragma once

#include "engine/base/fault.h"
#include "engine/songs/attacks.h"

// Told the share that is done, from 0 to 1. Returns false to give up.
typedef struct {
    bool (*tell)(void *context, double share);
    void *context;
} ScanProgress;

// Fails if the file is damaged anywhere. Clean up the attacks either way.
bool song_scan(const char *path, ScanProgress progress, Attacks *attacks, Fault *fault);
