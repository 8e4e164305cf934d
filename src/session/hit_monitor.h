// Hits outside any round, each passed on once the filters can tell what it was.
#pragma once

#include "src/jack/rig.h"

typedef struct {
    Rig *rig;
    Take take;        // holds the last moments only
    double passed_ms; // hits before this have been passed on
    bool out_of_memory;
} HitMonitor;

// Opens a rig that tells `notice` its news. The watch must stay where it is. Close it either way.
bool hit_monitor_open(HitMonitor *monitor, const Setup *setup, void (*notice)(void *, const char *),
                      Fault *fault);
void hit_monitor_close(HitMonitor *monitor);

// Replaces `hits` with those that have settled since the last call. Their `source` is the input.
bool hit_monitor_poll(HitMonitor *monitor, Hits *hits, Fault *fault);
