// Groove Scribe's links, whose query holds the whole groove. Nothing is fetched.
#pragma once

#include "engine/parts/part.h"

enum { MAX_LINK_BYTES = 100000 };

bool groove_link_recognise(const char *text);

bool groove_link_read(const char *link, Part *part, Fault *fault); // a fault names the key
