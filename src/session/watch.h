// Hits outside any round, each passed on once the filters can tell what it was.
#pragma once

#include "src/session/rig.h"

typedef struct {
    Rig *rig;
    Take take;        // holds the last moments only
    double passed_ms; // hits before this have been passed on
    bool out_of_memory;
} Watch;

// Opens a rig that tells `notice` its news. The watch must stay where it is. Close it either way.
bool watch_open(Watch *watch, const Setup *setup, void (*notice)(void *, const char *),
                Fault *fault);
void watch_close(Watch *watch);

// Replaces `hits` with those that have settled since the last call. Their `source` is the input.
bool watch_poll(Watch *watch, Hits *hits, Fault *fault);
