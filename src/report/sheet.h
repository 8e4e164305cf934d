// A part set out as a grid of characters, for the terminal and the page. Drums come out as a tab.
#pragma once

#include "engine/scoring/part/judgement.h"
#include "engine/scoring/part/note_mark.h"

// After the first, as a NoteMark has them.
typedef enum {
    SHEET_FRAME,
    SHEET_DUE,
    SHEET_GOOD,
    SHEET_EARLY,
    SHEET_LATE,
    SHEET_WRONG,
    SHEET_MISSED,
    SHEET_KINDS
} SheetMark;

#define SHEET_LEGEND ". good   < early   > late   ? wrong   ! missed   + extra"

enum { SHEET_LANES = 20, SHEET_ROWS = SHEET_LANES + 3, SHEET_COLUMNS = 400, KEY_VOICES = 4 };

// What all the lines of one plan have in common.
typedef struct {
    const PartPlan *plan;
    PartNote lanes[SHEET_LANES];   // a note of each drum, from the top
    int32_t lane_count, voices[2]; // the second is for keys: the rows of each hand
    bool has_stickings;
    int32_t steps, stride; // in a beat; and the columns of each
    int32_t line_beats;
} SheetStyle;

// `spacious` gives each step two columns, where a bar then still fits.
SheetStyle sheet_style(const PartPlan *plan, int32_t columns, bool spacious);
int32_t sheet_rows(const SheetStyle *style, bool marked);

typedef struct {
    int32_t rows;
    char text[SHEET_ROWS][SHEET_COLUMNS + 1];
    uint8_t marks[SHEET_ROWS][SHEET_COLUMNS]; // a SheetMark for each character
} SheetLine;

// The line from a beat of the round, as far as `end_beat`. With a judgement, the notes before
// `judged_beat` are marked, and those after it that have been struck.
void sheet_line(SheetLine *line, const SheetStyle *style, int32_t from_beat, int32_t end_beat,
                const PartJudgement *judgement, double judged_beat);

// The first beat of the line that holds a beat.
int32_t sheet_line_start(const SheetStyle *style, double beat);
int32_t sheet_line_end(const SheetStyle *style, int32_t from_beat);

int32_t sheet_column(const SheetStyle *style, int32_t from_beat,
                     double beat); // of the step under way
