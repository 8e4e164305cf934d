#include "src/tui/digits.h"

enum { DOTS_ACROSS = 3, DOT_COLUMNS = 2, LARGEST_SCALE = 6 }; // a dot is two columns, to be square

// Each octal digit is a row of three dots.
static const unsigned SHAPES[] = {075557, 026227, 071747, 071717, 055711,
                                  074717, 074757, 071111, 075757, 075717};
static const unsigned POINT = 000004;

static int dots_across(char character) {
    return character == '.' ? 1 : DOTS_ACROSS;
}

int digits_columns(const char *text, int scale) {
    int dots = -1;
    for (; *text; text++) {
        dots += dots_across(*text) + 1;
    }
    return dots * DOT_COLUMNS * scale;
}

int digits_scale(Box box, const char *text) {
    int scale = LARGEST_SCALE;
    while (scale > 1 &&
           (DIGIT_ROWS * scale > box.rows || digits_columns(text, scale) > box.columns)) {
        scale--;
    }
    return scale;
}

void digits_paint(Box box, int row, int column, int scale, Ink ink, const char *text) {
    for (; *text; text++) {
        const unsigned shape = *text >= '0' && *text <= '9' ? SHAPES[*text - '0'] : POINT;
        for (int y = 0; y < DIGIT_ROWS * scale; y++) {
            for (int x = 0; x < dots_across(*text); x++) {
                if (shape >> ((DIGIT_ROWS - y / scale) * DOTS_ACROSS - 1 - x) & 1) {
                    paint_run(box, row + y, column + x * DOT_COLUMNS * scale, DOT_COLUMNS * scale,
                              ink, GLYPH_FULL);
                }
            }
        }
        column += (dots_across(*text) + 1) * DOT_COLUMNS * scale;
    }
}

void digits_fill(Box box, Ink ink, const char *text) {
    const int scale = digits_scale(box, text);
    digits_paint(box, (box.rows - DIGIT_ROWS * scale) / 2,
                 (box.columns - digits_columns(text, scale)) / 2, scale, ink, text);
}
