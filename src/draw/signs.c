#include "src/draw/signs.h"

#include <math.h>

#define HEAD_TURN (-0.38)

static Point moved(Point at, double space, double x, double y) {
    return (Point){at.x + x * space, at.y + y * space};
}

void sign_head(Pen *pen, Point at, double space, Head head, bool hollow, Tint tint) {
    if (head == HEAD_CROSS || head == HEAD_RINGED_CROSS) {
        pen_cross(pen, moved(at, space, 0.1, 0), (head == HEAD_CROSS ? 0.44 : 0.36) * space,
                  LINE(tint, 0.17 * space));
    } else if (head == HEAD_DIAMOND) {
        PEN_SHAPE(pen, at, space, PATH_CLOSED, FILL(tint), {-0.66, 0}, {0, -0.56}, {0.66, 0},
                  {0, 0.56});
    } else if (head == HEAD_TRIANGLE) {
        PEN_SHAPE(pen, at, space, PATH_CLOSED, FILL(tint), {-0.6, 0.45}, {0, -0.55}, {0.62, 0.45});
    } else {
        pen->oval(pen, at, (Point){(hollow ? 0.58 : 0.66) * space, (hollow ? 0.38 : 0.46) * space},
                  HEAD_TURN, LINE(tint, hollow ? 0.17 * space : 0));
    }
    if (head == HEAD_RINGED_CROSS) {
        pen_disc(pen, moved(at, space, 0.05, 0), 0.56 * space, LINE(tint, 0.1 * space));
    } else if (head == HEAD_SLASHED) {
        pen_line(pen, moved(at, space, -0.75, -0.7), moved(at, space, 0.75, 0.7),
                 LINE(tint, 0.14 * space));
    }
}

void sign_brackets(Pen *pen, Point head, double space, Tint tint) {
    for (int side = -1; side <= 1; side += 2) {
        PEN_SHAPE(pen, head, space, PATH_CURVED, LINE(tint, 0.11 * space), {side * 0.8, -0.65},
                  {side * 1.1, -0.25}, {side * 1.1, 0.25}, {side * 0.8, 0.65});
    }
}

void sign_flags(Pen *pen, Point stem_top, double space, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        PEN_SHAPE(pen, moved(stem_top, space, 0, 0.72 * i), space, PATH_CURVED, FILL(TINT_INK),
                  {0, 0}, {0.1, 0.85}, {1.55, 1.1}, {0.8, 2.55}, {1.1, 1.55}, {0.55, 1.15},
                  {0, 0.9});
    }
}

void sign_graces(Pen *pen, Point head, double space, int32_t count, Tint tint) {
    const Look thin = LINE(tint, 0.09 * space);
    const Point first = moved(head, space, -0.85 - 0.95 * count, 0);
    for (int32_t i = 0; i < count; i++) {
        const Point at = moved(first, space, 0.95 * i, 0);
        pen->oval(pen, at, (Point){0.4 * space, 0.28 * space}, HEAD_TURN, FILL(tint));
        pen_line(pen, moved(at, space, 0.35, -0.1), moved(at, space, 0.35, -2), thin);
    }
    if (count == 1) {
        PEN_SHAPE(pen, moved(first, space, 0.35, -2), space, PATH_CURVED, LINE(tint, 0.12 * space),
                  {0, 0}, {0.1, 0.5}, {0.8, 0.6}, {0.5, 1.35});
        pen_line(pen, moved(first, space, -0.1, -0.7), moved(first, space, 1.05, -1.65), thin);
    }
    for (int beam = 0; count > 1 && beam < 2; beam++) {
        pen->box(pen,
                 (Rect){first.x + 0.3 * space, first.y + (0.45 * beam - 2.05) * space, 1.05 * space,
                        0.28 * space},
                 0, FILL(tint));
    }
    const double span = (head.x - first.x) / space - 0.25;
    PEN_SHAPE(pen, first, space, PATH_CURVED, thin, {0, 0.5}, {0.25 * span, 1.05},
              {0.75 * span, 1.1}, {span, 0.7});
}

void sign_rest(Pen *pen, Point middle_line, double space, int32_t flags) {
    if (flags < 0) {
        // A half rest sits on the middle line, and a whole one hangs from the line above.
        pen->box(pen,
                 (Rect){middle_line.x - 0.65 * space,
                        middle_line.y - (flags == -1 ? 0.5 : 1) * space, 1.3 * space, 0.5 * space},
                 0, FILL(TINT_INK));
    } else if (flags == 0) {
        PEN_SHAPE(pen, middle_line, space, PATH_CLOSED, FILL(TINT_INK), {-0.25, -1.55},
                  {0.5, -0.65}, {0.08, 0.05}, {0.5, 0.82}, {0.42, 0.86}, {-0.42, -0.1}, {0, -0.85},
                  {-0.32, -1.5});
        PEN_SHAPE(pen, middle_line, space, PATH_CURVED, FILL(TINT_INK), {0.5, 0.82}, {-0.45, 0.3},
                  {-0.8, 1.0}, {0, 1.55}, {-0.3, 1.0}, {-0.05, 0.7}, {0.45, 0.9});
    }
    for (int32_t i = 0; i < flags; i++) {
        const Point hook = moved(middle_line, space, -0.27 * i, i - (flags > 2));
        pen_disc(pen, moved(hook, space, -0.22, -0.48), 0.27 * space, FILL(TINT_INK));
        PEN_SHAPE(pen, hook, space, PATH_CURVED, LINE(TINT_INK, 0.12 * space), {-0.25, -0.28},
                  {0.1, -0.2}, {0.35, -0.4}, {0.52, -0.72});
        pen_line(pen, moved(hook, space, 0.52, -0.72), moved(hook, space, 0.05, 1),
                 LINE(TINT_INK, 0.13 * space));
    }
}

void sign_accent(Pen *pen, Point at, double space) {
    PEN_SHAPE(pen, at, space, PATH_OPEN, LINE(TINT_INK, 0.15 * space), {-0.6, -0.36}, {0.62, 0},
              {-0.6, 0.36});
}

void sign_buzz(Pen *pen, Point on_stem, double space) {
    PEN_SHAPE(pen, on_stem, space, PATH_OPEN, LINE(TINT_INK, 0.17 * space), {-0.42, -0.36},
              {0.42, -0.36}, {-0.42, 0.36}, {0.42, 0.36});
}

Tint mark_tint(NoteMark mark) {
    static const Tint TINTS[SHOWN_KINDS] = {TINT_INK,    TINT_GOOD,  TINT_AHEAD,
                                            TINT_BEHIND, TINT_FAINT, TINT_FAINT};
    return TINTS[mark];
}

static void badge(Pen *pen, Point at, double size) {
    pen->box(pen, (Rect){at.x - 0.62 * size, at.y - 0.62 * size, 1.24 * size, 1.24 * size},
             0.25 * size, FILL(TINT_INK));
}

void sign_mark(Pen *pen, Point at, double size, NoteMark mark) {
    const double way = mark == SHOWN_EARLY ? -1 : 1;
    if (mark == SHOWN_GOOD) {
        pen_disc(pen, at, 0.22 * size, FILL(TINT_GOOD));
    } else if (mark == SHOWN_EARLY || mark == SHOWN_LATE) {
        PEN_SHAPE(pen, at, size, PATH_CLOSED, FILL(mark_tint(mark)), {way * 0.55, 0},
                  {-way * 0.4, -0.52}, {-way * 0.4, 0.52});
    } else if (mark == SHOWN_MISSED) {
        badge(pen, at, size);
        pen_cross(pen, at, 0.27 * size, LINE(TINT_PAPER, 0.17 * size));
    } else if (mark == SHOWN_WRONG) {
        badge(pen, at, size);
        pen_label(pen, at, (Type){round(1.1 * size), TINT_PAPER, ALIGN_CENTRE, true}, "?");
    }
}

void sign_extra(Pen *pen, Point at, double size) {
    pen_disc(pen, at, 0.55 * size, FILL(TINT_PAPER));
    pen_disc(pen, at, 0.55 * size, LINE(TINT_INK, 0.1 * size));
    pen_line(pen, moved(at, size, -0.3, 0), moved(at, size, 0.3, 0), LINE(TINT_INK, 0.15 * size));
    pen_line(pen, moved(at, size, 0, -0.3), moved(at, size, 0, 0.3), LINE(TINT_INK, 0.15 * size));
}

void marks_legend_draw(Pen *pen, Rect rect) {
    static const char *const WORDS[SHOWN_KINDS + 1] = {"",      "in time", "early", "late",
                                                       "wrong", "missed",  "extra"};
    const Type type = {floor(fmin(0.62 * rect.height, rect.width / 34)), TINT_FAINT};
    Point at = {rect.x + 0.6 * type.size, centre_of(rect).y};
    for (int mark = SHOWN_GOOD; mark <= SHOWN_KINDS; mark++) {
        if (mark == SHOWN_KINDS) {
            sign_extra(pen, at, 0.85 * type.size);
        } else {
            sign_mark(pen, at, 0.85 * type.size, (NoteMark)mark);
        }
        at.x += pen_label(pen, moved(at, type.size, 0.85, 0), type, WORDS[mark]) + 2.4 * type.size;
    }
}
