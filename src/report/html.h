// The parts that both pages are made of. A page is one file, with no script and nothing to fetch.
#pragma once

#include "src/draw/pen.h"
#include "src/report/wording.h"

#include <stdio.h>

// Everything that a user could have typed goes through this.
void html_text(FILE *file, const char *text);
void html_element(FILE *file, const char *tag, const char *text);

void html_begin(FILE *file, const char *title, const char *subtitle);
void html_end(FILE *file);
void html_lines(FILE *file, const Lines *lines);

// Draws into `rect`, or with no pen only returns the height that it needs at that width.
typedef double (*Figure)(Pen *pen, Rect rect, const void *subject);

#define FIGURE_TYPE 12.0

// Drawn twice, for a phone and for a desk, so that its text keeps its size on both.
void html_figure(FILE *file, const char *description, Figure figure, const void *subject);
