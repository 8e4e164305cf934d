// Listens through a recording before it is played.
#pragma once

#include "engine/base/fault.h"
#include "engine/songs/attacks.h"
#include "engine/songs/song.h"

// Told the share that is done, from 0 to 1. Returns false to give up.
typedef struct {
    bool (*tell)(void *context, double share);
    void *context;
} ScanProgress;

typedef struct {
    Attacks attacks;
    Peaks peaks;
} SongScan;

void song_scan_cleanup(SongScan *scan);

// Fails if the file is damaged anywhere. Clean up the zeroed scan either way.
bool song_scan(const char *path, ScanProgress progress, SongScan *scan, Fault *fault);
