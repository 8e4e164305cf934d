#include "src/report/part_page.h"

#include "engine/base/maths.h"
#include "src/report/html.h"
#include "src/report/sheet.h"

enum { COLUMNS = 76, MOST_LINES = 400 };

static void draw_tempo(FILE *file, const Numbers *bar_bpm) {
    double slowest = INFINITY;
    double fastest = 0;
    for (size_t bar = 0; bar < bar_bpm->count; bar++) {
        slowest = fmin(slowest, bar_bpm->items[bar]);
        fastest = fmax(fastest, bar_bpm->items[bar]);
    }
    if (fastest == 0) {
        return;
    }
    const double step = round_figure(fmax(fastest - slowest, 4) / 4);
    const Plot plot = {file,
                       0,
                       (double)bar_bpm->count,
                       (ceil(slowest / step) - 1) * step,
                       (floor(fastest / step) + 1) * step,
                       180};
    fputs("<h2>Your tempo</h2><small>In each bar.</small>", file);
    plot_begin(&plot, "Tempo in beats a minute, bar by bar");
    for (int64_t line = nearest(plot.bottom / step); line <= nearest(plot.top / step); line++) {
        plot_rule(&plot, (double)line * step, phrase("%.0f BPM", (double)line * step).text);
    }
    const size_t bar_step = (size_t)round_figure((double)bar_bpm->count / 12);
    for (size_t bar = 0; bar < bar_bpm->count; bar++) {
        const double at = (double)bar + 0.5;
        const double bpm = bar_bpm->items[bar];
        if (bar % bar_step == 0) {
            plot_tick(&plot, at, phrase("%zu", bar + 1).text);
        }
        if (bar > 0 && !isnan(bpm + bar_bpm->items[bar - 1])) {
            plot_line(&plot, at - 1, bar_bpm->items[bar - 1], at, bpm, "curve");
        }
        if (!isnan(bpm)) {
            plot_dot(&plot, at, bpm, "ahead", phrase("Bar %zu: %.1f BPM", bar + 1, bpm).text);
        }
    }
    plot_end(&plot);
}

static void write_line(FILE *file, const SheetLine *line) {
    static const char *const LOOKS[MARK_KINDS] = {"frame", "due",     "due",    "early",
                                                  "late",  "mistake", "mistake"};
    for (int32_t row = 0; row < line->rows; row++) {
        for (int32_t column = 0, end = 0; line->text[row][column]; column = end) {
            while (line->text[row][end] && line->marks[row][end] == line->marks[row][column]) {
                end++;
            }
            fprintf(file, "<span class=\"%s\">", LOOKS[line->marks[row][column]]);
            html_text(file, phrase("%.*s", end - column, line->text[row] + column).text);
            fputs("</span>", file);
        }
        fputc('\n', file);
    }
}

void part_page_write(FILE *file, const PartJudgement *judgement) {
    const SheetStyle style = sheet_style(&judgement->plan, COLUMNS, true);
    const int32_t end_beat = sheet_end_beat(judgement);
    draw_tempo(file, &judgement->bar_bpm);
    html_element(file, "h2", "The part");
    html_element(file, "small", SHEET_LEGEND);
    fputs("<div class=\"wide\"><pre>", file);
    int32_t beat = 0;
    for (int32_t lines = 0; beat < end_beat && lines < MOST_LINES;
         lines++, beat = sheet_line_end(&style, beat)) {
        SheetLine line;
        sheet_line(&line, &style, beat, end_beat, judgement, INFINITY);
        fprintf(file, "\nBar %d\n", beat / judgement->plan.part->metre.beats + 1);
        write_line(file, &line);
    }
    fprintf(file, "%s</pre></div>\n", beat < end_beat ? "\nThe rest is left out." : "");
}
