// The frame of a chart: values to places, rules and ticks.
#pragma once

#include "src/draw/pen.h"

typedef struct {
    Pen *pen;
    Rect area;                       // within the labels
    double left, right, bottom, top; // the values at its edges
    double type_size;
} Plot;

// Leaves room on the left for labels of so many characters, and below for ticks. Set its values
// next.
Plot plot_in(Pen *pen, Rect rect, double type_size, double label_characters);

Point plot_point(const Plot *plot, double x, double y);
Rect plot_rect(const Plot *plot, double x1, double y1, double x2, double y2);
void plot_rule(const Plot *plot, double y, const char *label); // across, with its label on the left
void plot_tick(const Plot *plot, double x, const char *label); // a label below

// Joins each point to the one before, unless either is NaN.
typedef struct {
    const Plot *plot;
    Point points[64];
    size_t count;
} Curve;

void curve_add(Curve *curve, double x, double y);
void curve_end(Curve *curve);

// The least of 1, 2, 5, 10, 20 and so on that is at least `value`.
double round_figure(double value);
