#include "src/draw/plot.h"

#include "engine/base/array.h"

#include <math.h>

Plot plot_in(Pen *pen, Rect rect, double type_size, double label_characters) {
    cut_left(&rect, (0.58 * label_characters + 0.7) * type_size);
    cut_right(&rect, type_size);
    cut_top(&rect, 0.7 * type_size);
    cut_bottom(&rect, 1.9 * type_size);
    return (Plot){pen, rect, .type_size = type_size};
}

Point plot_point(const Plot *plot, double x, double y) {
    return (Point){plot->area.x + plot->area.width * (x - plot->left) / (plot->right - plot->left),
                   plot->area.y + plot->area.height * (plot->top - y) / (plot->top - plot->bottom)};
}

Rect plot_rect(const Plot *plot, double x1, double y1, double x2, double y2) {
    const Point one = plot_point(plot, x1, y1);
    const Point other = plot_point(plot, x2, y2);
    return (Rect){fmin(one.x, other.x), fmin(one.y, other.y), fabs(other.x - one.x),
                  fabs(other.y - one.y)};
}

void plot_rule(const Plot *plot, double y, const char *label) {
    const Point at = plot_point(plot, plot->left, y);
    plot->pen->box(plot->pen, (Rect){at.x, round(at.y), plot->area.width, 1}, 0,
                   FILL(y == 0 ? TINT_FAINT : TINT_RULE));
    pen_label(plot->pen, (Point){at.x - 0.6 * plot->type_size, at.y},
              (Type){plot->type_size, TINT_FAINT, ALIGN_RIGHT}, label);
}

void plot_tick(const Plot *plot, double x, const char *label) {
    pen_label(plot->pen,
              (Point){plot_point(plot, x, 0).x,
                      plot->area.y + plot->area.height + 1.15 * plot->type_size},
              (Type){plot->type_size, TINT_FAINT, ALIGN_CENTRE}, label);
}

void curve_end(Curve *curve) {
    if (curve->count > 1) {
        curve->plot->pen->path(curve->plot->pen, curve->points, curve->count, PATH_OPEN,
                               LINE(TINT_INK, curve->plot->type_size / 7));
    }
    curve->count = 0;
}

void curve_add(Curve *curve, double x, double y) {
    if (isnan(y)) {
        curve_end(curve);
        return;
    }
    if (curve->count == COUNT_OF(curve->points)) {
        curve_end(curve);
        curve->points[curve->count++] = curve->points[COUNT_OF(curve->points) - 1];
    }
    curve->points[curve->count++] = plot_point(curve->plot, x, y);
}

double round_figure(double value) {
    const double power = pow(10, floor(log10(fmax(value, 1))));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}
