// The parts that both pages are made of. A page is one file, with no script and nothing to fetch.
#pragma once

#include "src/report/wording.h"

#include <stdio.h>

// Everything that a user could have typed goes through this.
void html_text(FILE *file, const char *text);
void html_element(FILE *file, const char *tag, const char *text);

void html_begin(FILE *file, const char *title, const char *subtitle);
void html_end(FILE *file);
void html_lines(FILE *file, const Lines *lines);

// A chart whose marks are placed in percentages, so that it stretches to any width while its text
// and lines keep their size.
typedef struct {
    FILE *file;
    double left, right, bottom, top; // the values at its edges
    int height_px;
} Plot;

void plot_begin(const Plot *plot, const char *description);
void plot_end(const Plot *plot);
double plot_x(const Plot *plot, double value); // in percent
double plot_y(const Plot *plot, double value); // in pixels

// `look` is a CSS class, and `tip` may be NULL.
void plot_rule(const Plot *plot, double value,
               const char *label); // across, with its label on the left
void plot_tick(const Plot *plot, double value, const char *label); // a label below
void plot_line(const Plot *plot, double x1, double y1, double x2, double y2, const char *look);
void plot_box(const Plot *plot, double x1, double y1, double x2, double y2, const char *look,
              const char *tip);
void plot_dot(const Plot *plot, double x, double y, const char *look, const char *tip);

// The least of 1, 2, 5, 10, 20 and so on that is at least `value`.
double round_figure(double value);
