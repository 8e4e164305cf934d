#include "src/tui/drift_chart.h"

#include "engine/base/maths.h"

#include <stdio.h>
#include <string.h>

#define LEAST_SPAN_MS 60.0

enum { MARGIN = 15, MOST_COLUMNS = 512, WIDEST_BEAT = 6 };

typedef struct {
    double drift_ms;
    SectionKind kind;
    bool spacer; // between one beat's bar and the next
} Column;

typedef struct {
    const Canvas *canvas;
    Column columns[MOST_COLUMNS];
    int count;
    int cursor;                  // its column; -1 for none
    int rows_ahead, rows_behind; // on the two sides of the zero line
    double row_ms;
} DriftChart;

// Each side gets the rows that it needs, and at least one. The scale is never so fine that tight
// playing looks wild.
static void choose_scale(DriftChart *chart, double ahead_ms, double behind_ms) {
    const int rows = chart->canvas->rows - 2;
    ahead_ms = fmax(ahead_ms, LEAST_SPAN_MS / 2 - behind_ms / 2);
    behind_ms = fmax(behind_ms, LEAST_SPAN_MS - ahead_ms);
    chart->rows_ahead = (int)clamp(round(rows * ahead_ms / (ahead_ms + behind_ms)), 1, rows - 1);
    chart->rows_behind = rows - chart->rows_ahead;
    const double exact_ms = fmax(ahead_ms / chart->rows_ahead, behind_ms / chart->rows_behind);
    const double step_ms = exact_ms <= 10 ? 1 : pow(10, floor(log10(exact_ms))) / 2;
    chart->row_ms = ceil(exact_ms / step_ms) * step_ms;
}

static void lay_out(DriftChart *chart, const Schedule *schedule, const Numbers *drift_ms) {
    const size_t beats = drift_ms->count;
    const size_t room = (size_t)clamp(chart->canvas->columns - MARGIN - 1, 1, MOST_COLUMNS);
    const size_t per_beat = beats ? (size_t)fmin((double)room / (double)beats, WIDEST_BEAT) : 0;
    const size_t count = per_beat > 1 ? per_beat * beats : beats ? room : 0;
    double ahead_ms = 0;
    double behind_ms = 0;
    for (size_t c = 0; c < count; c++) {
        // Where several beats share a column, it shows the furthest out.
        const size_t first = c * beats / count;
        Column column = {NAN, schedule_section_at(schedule, (double)first)->kind,
                         per_beat > 1 && c % per_beat == per_beat - 1};
        for (size_t beat = first; beat == first || beat < (c + 1) * beats / count; beat++) {
            if (isnan(column.drift_ms) || fabs(drift_ms->items[beat]) > fabs(column.drift_ms)) {
                column.drift_ms = drift_ms->items[beat];
            }
        }
        ahead_ms = fmax(ahead_ms, -column.drift_ms);
        behind_ms = fmax(behind_ms, column.drift_ms);
        chart->columns[c] = column;
    }
    chart->count = (int)count;
    choose_scale(chart, ahead_ms, behind_ms);
}

// `level` counts rows from the zero line, and is positive above it.
static Glyph glyph_at(const DriftChart *chart, const Column *column, int level) {
    if (level == 0) {
        const bool missed =
            isnan(column->drift_ms) && column->kind == SECTION_SILENT && !column->spacer;
        return missed ? GLYPH_MISS : GLYPH_RULE;
    }
    if (column->spacer || isnan(column->drift_ms) || (level > 0) != (column->drift_ms < 0)) {
        return GLYPH_BLANK;
    }
    const int64_t halves =
        nearest(2 * fabs(column->drift_ms) / chart->row_ms) - 2 * (abs(level) - 1LL);
    return halves >= 2  ? GLYPH_FULL
           : halves < 1 ? GLYPH_BLANK
           : level > 0  ? GLYPH_LOWER
                        : GLYPH_UPPER;
}

static void put_margin(const Canvas *canvas, int row, const char *word, const char *figure,
                       Ink ink) {
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "%-6s%*s ", word, MARGIN - 7, figure);
    for (int column = 0; column < MARGIN; column++) {
        canvas->put(canvas->context, row, column, (char[]){text[column], '\0'}, ink);
    }
}

static void draw_level(const DriftChart *chart, int row, int level) {
    const Canvas *canvas = chart->canvas;
    const Ink ink = level > 0 ? INK_AHEAD : level < 0 ? INK_BEHIND : INK_FAINT;
    char figure[NAME_SIZE] = "";
    const bool edge = level == chart->rows_ahead || level == -chart->rows_behind;
    if (edge || level == 0) {
        snprintf(figure, sizeof figure, "%.0f ms", abs(level) * chart->row_ms);
    }
    put_margin(canvas, row, !edge ? "" : level > 0 ? "ahead" : "behind", figure, ink);
    canvas->put(canvas->context, row, MARGIN, glyph_text(GLYPH_AXIS), INK_FAINT);
    for (int c = 0; c < chart->count; c++) {
        const Glyph glyph =
            c == chart->cursor ? GLYPH_AXIS : glyph_at(chart, &chart->columns[c], level);
        canvas->put(canvas->context, row, MARGIN + 1 + c, glyph_text(glyph),
                    glyph == GLYPH_MISS || glyph == GLYPH_AXIS ? INK_STRONG : ink);
    }
}

static void draw_stretch(const Canvas *canvas, int row, int start, int end, SectionKind kind) {
    const bool gap = kind == SECTION_SILENT || kind == SECTION_REST;
    const char *label = kind == SECTION_SILENT ? " silence " : gap ? " rest " : " click ";
    const int length = (int)strlen(label) + 2 <= end - start ? (int)strlen(label) : 0;
    const int label_start = (start + end - length) / 2;
    for (int c = start; c < end; c++) {
        const bool in_label = c >= label_start && c < label_start + length;
        const char letter[] = {label[in_label ? c - label_start : 0], '\0'};
        canvas->put(canvas->context, row, MARGIN + 1 + c,
                    in_label ? letter : glyph_text(gap ? GLYPH_SHADE : GLYPH_HEAVY),
                    gap ? INK_PLAIN : INK_FAINT);
    }
}

static void draw_strip(const DriftChart *chart, int row) {
    const Canvas *canvas = chart->canvas;
    put_margin(canvas, row, "", "", INK_PLAIN);
    canvas->put(canvas->context, row, MARGIN, " ", INK_PLAIN);
    for (int start = 0, end = 0; start < chart->count; start = end) {
        const SectionKind kind = chart->columns[start].kind;
        while (end < chart->count && chart->columns[end].kind == kind) {
            end++;
        }
        draw_stretch(canvas, row, start, end, kind);
    }
}

void drift_chart_draw(const Canvas *canvas, const Schedule *schedule, const Numbers *drift_ms,
                      double cursor_beat) {
    DriftChart chart = {.canvas = canvas};
    lay_out(&chart, schedule, drift_ms);
    chart.cursor =
        cursor_beat >= 0 ? (int)(cursor_beat * chart.count / fmax(1, (double)drift_ms->count)) : -1;
    for (int row = 0; row < canvas->rows - 1; row++) {
        draw_level(&chart, row, chart.rows_ahead - row);
    }
    draw_strip(&chart, canvas->rows - 1);
}
