// Drum tabs as people write them, which are also our own format for parts.
#pragma once

#include "engine/parts/part.h"

// Fills in a new part from UTF-8 text, which it cuts up. A fault names the line.
bool drum_tab_read(char *text, Part *part, Fault *fault);
