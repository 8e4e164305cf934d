// The signs of drum notation, and those that mark a note. They are drawn, so no music font is
// needed. `space` is the distance between two lines of the staff.
#pragma once

#include "engine/scoring/part/note_mark.h"
#include "src/draw/pen.h"

#define HEAD_REACH 0.6 // in spaces, from a head's middle to its stem

typedef enum {
    HEAD_OVAL,
    HEAD_CROSS,
    HEAD_RINGED_CROSS,
    HEAD_DIAMOND,
    HEAD_TRIANGLE,
    HEAD_SLASHED
} Head;

void sign_head(Pen *pen, Point at, double space, Head head, bool hollow, Tint tint);
void sign_brackets(Pen *pen, Point head, double space, Tint tint); // of a ghost note
void sign_graces(Pen *pen, Point head, double space, int32_t count,
                 Tint tint); // of a flam or a drag
void sign_flags(Pen *pen, Point stem_top, double space, int32_t count);
void sign_rest(Pen *pen, Point middle_line, double space, int32_t flags);
void sign_accent(Pen *pen, Point at, double space);
void sign_buzz(Pen *pen, Point on_stem, double space);

Tint mark_tint(NoteMark mark);
void sign_mark(Pen *pen, Point at, double size, NoteMark mark);
void sign_extra(Pen *pen, Point at, double size); // a hit that is no note

// What the marks mean, in one line.
void marks_legend_draw(Pen *pen, Rect rect);
