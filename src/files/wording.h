// Results in words, so that every view of one says the same thing.
#pragma once

#include "midi/take.h"

typedef struct {
    char text[TEXT_SIZE];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1, 2); // made safe for a terminal

// "easy, Daily 2030-01-31: 84 BPM, 4 bars of click, 4 of silence"
Phrase phrase_round(const char *preset, bool daily, bool plain, const Target *target);
Phrase phrase_drill(const Drill *drill);
Phrase phrase_take(const Take *take);

// What a take is compared with for bests: its preset, and its tempo and bars if they are not the
// preset's own. The history stores this, so its wording is part of that format.
Phrase phrase_course(const Take *take);

Phrase phrase_time(int64_t since_1970_s); // local, as "2030-01-31 18:05"

Phrase phrase_gap(const Schedule *schedule, const Gap *gap); // its bar, length, score and landing

Phrase phrase_latency(Latency latency); // "5.3 ms (assumed)"

typedef struct {
    const char *label;
    char text[TEXT_SIZE];
} Line;

typedef struct {
    Line items[MAX_SOURCES + 12];
    size_t count;
} Lines;

// "12 ms ahead", "3 ms behind", "on time"; a dash for NaN.
Phrase phrase_lateness(double ms);

// The pad table: PAD_HEADINGS, then a row of as many cells for each pad that was played.
enum { PAD_COLUMNS = 6 };
extern const char *const PAD_HEADINGS[PAD_COLUMNS];

typedef struct {
    char cells[PAD_COLUMNS][24];
} PadRow;

// Writes the rows of the busiest pads, in the kit's order, and returns how many.
size_t pad_rows(const Groove *groove, PadRow *rows, size_t most);

// A row, or the headings for NULL, padded to 76 columns.
Phrase phrase_pad_row(const PadRow *row);

Phrase phrase_verdict(const Assessment *assessment);

// The advice, or why there is none.
Phrase phrase_advice(const Assessment *assessment);

void lines_add(Lines *lines, const char *label, Phrase text);

// These append: the figures behind the score, and what it was measured with.
void lines_of_figures(Lines *lines, const Take *take, const Assessment *assessment);
void lines_of_conditions(Lines *lines, const Take *take, const Assessment *assessment);
