// Results in words, so that every view of one says the same thing.
#pragma once

#include "midi/take.h"

typedef struct {
    char text[TEXT_SIZE];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2); // made safe for a terminal

// "easy, Daily 2030-01-31: 84 BPM, 4 bars of click, 4 of silence"
Phrase phrase_round(const char *preset, bool daily, const Target *target);

Phrase phrase_latency(Latency latency); // "5.3 ms (assumed)"

typedef struct {
    const char *label;
    char text[TEXT_SIZE];
} Line;

typedef struct {
    Line items[MAX_SOURCES + 12];
    size_t count;
} Lines;

// These append: the figures behind the score, and what it was measured with.
void lines_of_figures(Lines *lines, const Take *take, const Assessment *assessment);
void lines_of_conditions(Lines *lines, const Take *take, const Assessment *assessment);
