// A short text, passed by value, and labelled lines of them.
#pragma once

#include "engine/capacity.h"
#include "engine/fault.h"
#include "engine/pattern.h"

#include <stddef.h>

typedef struct {
    char text[TEXT_SIZE];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2); // made safe for a terminal

Phrase phrase_count(double count, const char *noun); // "1 bar", "3 bars"
Phrase phrase_lateness(double ms); // "12 ms ahead", "3 ms behind", "on time"; a dash for NaN
Phrase phrase_step_name(int32_t beat_in_bar, Step step); // as it is counted: "2", "2&", "2-let"

typedef struct {
    const char *label;
    char text[TEXT_SIZE];
} Line;

typedef struct {
    Line items[MAX_SOURCES + 16];
    size_t count;
} Lines;

void lines_add(Lines *lines, const char *label, Phrase text);
