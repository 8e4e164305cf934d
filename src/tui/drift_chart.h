// The drift of a round, beat by beat, laid out as characters: bars up for ahead and down for
// behind, over a strip that marks the silences. It draws nothing itself, so plain output can use it
// too.
#pragma once

#include "engine/time/schedule.h"
#include "src/tui/glyphs.h"

// What a character is, so that a screen can colour it.
typedef enum { INK_PLAIN, INK_FAINT, INK_AHEAD, INK_BEHIND, INK_STRONG, INK_COUNT } Ink;

typedef struct {
    void (*put)(void *context, int row, int column, const char *text, Ink ink);
    void *context;
    int rows, columns; // at least 4 by 30
} Canvas;

// Calls `put` once for each character, row by row from the left. `drift_ms` has one for each beat
// from 0, and NaN where there is none.
void drift_chart_draw(const Canvas *canvas, const Schedule *schedule, const Numbers *drift_ms,
                      double cursor_beat); // NaN for no cursor
