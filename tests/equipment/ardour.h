// A real Ardour with no display, driven through its Lua shell and its session file.
#pragma once

#include "tests/equipment/witness.h"

// Makes a session that syncs with JACK's transport. `setup` is Lua, and may use what is in
// ardour.lua. Unless it is to be `master`, it leaves the timebase to us.
void ardour_prepare(const Song *song, const char *setup, bool master);

// Opens it with its metronome on ears:theirs, and returns once `opening` has run. `closing` runs in
// ardour_close.
Run ardour_open(const char *opening, const char *closing);
void ardour_close(Run *ardour);

#define ARDOUR_SESSION "session/take.ardour"
