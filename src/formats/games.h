// The games as drills, so that they are chosen, played and stored like any other.
#pragma once

#include "engine/base/fault.h"
#include "engine/exercise/drill.h"

// `plan` is a file, or NULL for the user's own or else the built-in one. It has no seed yet.
bool tunnel_load(const char *plan, Drill *drill, Fault *fault);

#define DEFAULT_SALVO ((SalvoRules){.size = 8, .subdivision = 2, .strength = STRENGTH_CAPTAIN})

Drill salvo_drill(SalvoRules rules);
