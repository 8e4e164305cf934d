// A session for the commands that print plain lines.
#pragma once

#include "src/session/studio.h"

// Each says the session's notices as it goes.
bool live_open(Studio *studio, const Setup *setup, Fault *fault);
void live_close(Studio *studio);
bool live_look(Studio *studio, Fault *fault);
void live_say_notices(Studio *studio);
