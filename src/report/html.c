#include "src/report/html.h"

#include "src/formats/text.h"

#include <glib.h>
#include <math.h>

enum { AXIS_PX = 22, HEADROOM_PX = 10 };

// Blue is ahead and orange behind, a pair that colour-blind eyes keep; words always say it too.
static const char STYLE[] =
    ":root{color-scheme:light "
    "dark;--paper:#fff;--ink:#1b1f24;--faint:#5c6570;--rule:#d5dae0;--band:#eef1f4;--ahead:#1769aa;"
    "--behind:#b85c00}\n"
    "@media screen and "
    "(prefers-color-scheme:dark){:root{--paper:#14171b;--ink:#e8ebee;--faint:#9aa4af;--rule:#"
    "39414a;--band:#20252b;--ahead:#6cb6ff;--behind:#ffab4d}}\n"
    "body{margin:0 auto;max-width:46rem;padding:1.25rem 1rem "
    "2rem;background:var(--paper);color:var(--ink);font:16px/1.45 "
    "system-ui,sans-serif;overflow-wrap:break-word;print-color-adjust:exact}\n"
    "h1{margin:0;font-size:1.5rem}h2{margin:2rem 0 "
    ".25rem;font-size:1.1rem;break-after:avoid}p{margin:.25rem 0 .75rem}\n"
    "small,dt,th,footer{color:var(--faint);font-weight:400}footer{margin-top:2rem;font-size:.8rem}"
    "\n"
    ".score{margin:1rem 0 .25rem;font-size:1.4rem}.score "
    "b{font-size:3.5rem;line-height:1;margin-right:.5rem}\n"
    "dl{display:grid;grid-template-columns:max-content minmax(0,1fr);gap:.15rem "
    "1.25rem;margin:.75rem 0}dd{margin:0}\n"
    "table{width:100%;border-collapse:collapse;font-size:.85rem;font-variant-numeric:tabular-nums;"
    "break-inside:avoid}\n"
    "th,td{padding:.35rem .3rem;border-bottom:1px solid "
    "var(--rule);text-align:right}tr>:first-child{text-align:left}\n"
    ".wide{overflow-x:auto}.pads td:first-child{white-space:nowrap}.map{table-layout:fixed}.map "
    "td{border:2px solid "
    "var(--paper);text-align:center;background:var(--band)}.map th{border:0;text-align:center}\n"
    "figure{margin:.5rem 1.25rem .5rem "
    "5.5rem;break-inside:avoid}svg{display:block;width:100%;overflow:visible}text{fill:var(--faint)"
    ";font-size:12px}\n"
    ".rule{stroke:var(--rule)}.band{fill:var(--band)}.ahead{fill:var(--ahead)}.behind{fill:var(--"
    "behind)}.ink{fill:var(--ink)}\n"
    ".curve{stroke:var(--ink);stroke-width:2;stroke-linecap:round}.hit{opacity:.55}\n"
    ".frame{color:var(--faint)}.due,.early,.late{font-weight:700}.early{color:var(--ahead)}.late{"
    "color:var(--behind)}\n"
    ".mistake{background:var(--ink);color:var(--paper)}\n";

void html_text(FILE *file, const char *text) {
    char clean[PATH_SIZE] = "";
    TEXT_CLEAN(clean, text);
    g_autofree char *escaped = g_markup_escape_text(clean, -1);
    fputs(escaped, file);
}

void html_element(FILE *file, const char *tag, const char *text) {
    fprintf(file, "<%s>", tag);
    html_text(file, text);
    fprintf(file, "</%.*s>", (int)strcspn(tag, " "), tag);
}

void html_begin(FILE *file, const char *title, const char *subtitle) {
    fputs("<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta "
          "name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
          "'unsafe-inline'\">\n",
          file);
    html_element(file, "title", title);
    fprintf(file, "\n<style>\n%s</style></head>\n<body>", STYLE);
    html_element(file, "h1", title);
    html_element(file, "small", subtitle);
}

void html_end(FILE *file) {
    fputs("\n<footer>Made by Tempo Lock. In a drill, a score of 1000 is exact, and 0 is a quarter "
          "of a beat out on average.</footer></body></html>\n",
          file);
}

void html_lines(FILE *file, const Lines *lines) {
    fputs("\n<dl>", file);
    for (size_t i = 0; i < lines->count; i++) {
        html_element(file, "dt", lines->items[i].label);
        html_element(file, "dd", lines->items[i].text);
    }
    fputs("</dl>\n", file);
}

void plot_begin(const Plot *plot, const char *description) {
    fprintf(plot->file, "\n<figure><svg height=\"%d\" role=\"img\" aria-label=\"",
            plot->height_px + HEADROOM_PX + AXIS_PX);
    html_text(plot->file, description);
    fputs("\">\n", plot->file);
}

void plot_end(const Plot *plot) {
    fputs("</svg></figure>\n", plot->file);
}

double plot_x(const Plot *plot, double value) {
    return 100 * (value - plot->left) / (plot->right - plot->left);
}

double plot_y(const Plot *plot, double value) {
    return HEADROOM_PX + plot->height_px * (plot->top - value) / (plot->top - plot->bottom);
}

void plot_rule(const Plot *plot, double value, const char *label) {
    plot_line(plot, plot->left, value, plot->right, value, "rule");
    html_element(
        plot->file,
        phrase("text x=\"-8\" y=\"%.1f\" text-anchor=\"end\"", plot_y(plot, value) + 4).text,
        label);
}

void plot_tick(const Plot *plot, double value, const char *label) {
    html_element(plot->file,
                 phrase("text x=\"%.2f%%\" y=\"%d\" text-anchor=\"middle\"", plot_x(plot, value),
                        plot->height_px + HEADROOM_PX + AXIS_PX - 4)
                     .text,
                 label);
}

void plot_line(const Plot *plot, double x1, double y1, double x2, double y2, const char *look) {
    fprintf(plot->file,
            "<line class=\"%s\" x1=\"%.2f%%\" y1=\"%.1f\" x2=\"%.2f%%\" y2=\"%.1f\"/>\n", look,
            plot_x(plot, x1), plot_y(plot, y1), plot_x(plot, x2), plot_y(plot, y2));
}

static void close_mark(const Plot *plot, const char *tag, const char *tip) {
    if (tip) {
        html_element(plot->file, "title", tip);
    }
    fprintf(plot->file, "</%s>\n", tag);
}

void plot_box(const Plot *plot, double x1, double y1, double x2, double y2, const char *look,
              const char *tip) {
    fprintf(plot->file,
            "<rect class=\"%s\" x=\"%.2f%%\" y=\"%.1f\" width=\"%.2f%%\" height=\"%.1f\">", look,
            plot_x(plot, x1), fmin(plot_y(plot, y1), plot_y(plot, y2)),
            plot_x(plot, x2) - plot_x(plot, x1), fabs(plot_y(plot, y2) - plot_y(plot, y1)));
    close_mark(plot, "rect", tip);
}

void plot_dot(const Plot *plot, double x, double y, const char *look, const char *tip) {
    fprintf(plot->file, "<circle class=\"%s\" cx=\"%.2f%%\" cy=\"%.1f\" r=\"3\">", look,
            plot_x(plot, x), plot_y(plot, y));
    close_mark(plot, "circle", tip);
}

double round_figure(double value) {
    const double power = pow(10, floor(log10(fmax(value, 1))));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}
