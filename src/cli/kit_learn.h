// `tempolock kit learn`: asks for each pad in turn, and saves what it heard as a kit map.
#pragma once

#include "src/cli/live.h"
#include "src/session/hit_monitor.h"

// `name` may be NULL, to name the map after the device.
bool kit_learn(Studio *studio, const char *name, bool json, Fault *fault);
