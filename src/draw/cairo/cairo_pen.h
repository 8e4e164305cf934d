// The pen that paints on a Cairo context, with Pango for its text.
#pragma once

#include "src/draw/pen.h"

#include <cairo.h>

typedef struct CairoPen CairoPen;

// It keeps the text that it has set, so keep it from one picture to the next.
CairoPen *cairo_pen_new(void);
void cairo_pen_free(CairoPen *pen);

// For one picture, whose paper it paints.
Pen *cairo_pen_begin(CairoPen *pen, cairo_t *context, bool dark);
