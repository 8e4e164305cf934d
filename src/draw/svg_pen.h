// The pen that writes SVG elements. It breaks no text into lines, and clips nothing.
#pragma once

#include "src/draw/pen.h"

#include <stdio.h>

typedef struct {
    Pen pen;
    FILE *file;
} SvgPen;

SvgPen svg_pen(FILE *file);

// The variables and classes that its elements need, for a page's style sheet.
void svg_write_style(FILE *file);
