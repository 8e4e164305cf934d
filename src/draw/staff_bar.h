// One bar on a staff. Private to the notation.
#pragma once

#include "engine/scoring/part/note_mark.h"
#include "src/draw/pen.h"

// Where a bar lies: its beats stand in proportion to their time.
typedef struct {
    double first_x, beat_width; // of its first beat
    double top_y, space;        // of the staff's top line
    double hands_y, marks_y;
} BarPlace;

// In half spaces below the top line.
int32_t staff_position(const PartNote *note);

void staff_bar_draw(Pen *pen, const PartView *view, int32_t bar, const BarPlace *place);
