#include "src/report/progress_page.h"

#include "src/formats/document.h"
#include "src/report/html.h"
#include "src/report/wording.h"

#include <math.h>

#define TITLE "Progress"

enum { SPREAD = SCORING_COUNT, MINUTES, MOST_DOTTED_DAYS = 120 }; // series, after the scores

static double value_of(const Day *day, int series) {
    return series == MINUTES  ? day->minutes
           : series == SPREAD ? day->spread_ms
                              : day->scores[series];
}

// Returns whether there was anything to draw.
static bool draw_series(FILE *file, const Overview *overview, int series, const char *title,
                        const char *unit) {
    const Day *days = overview->days.items;
    const Day *last = ARRAY_LAST(&overview->days);
    double most = NAN;
    for (const Day *day = days; day <= last; day++) {
        most = fmax(most, value_of(day, series));
    }
    if (isnan(most)) {
        return false;
    }
    const double step = series < SPREAD ? 250 : round_figure(most / 3);
    const int steps = series < SPREAD ? 4 : (int)fmax(1, ceil(most / step));
    const double margin = fmax(0.5, (7.0 - (last->number - days->number)) / 2);
    const Plot plot = {file, days->number - margin, last->number + margin, 0, steps * step, 130};
    html_element(file, "h2", title);
    plot_begin(&plot, title);
    for (int line = 0; line <= steps; line++) {
        plot_rule(&plot, line * step, phrase("%g%s", line * step, unit).text);
    }
    plot_tick(&plot, days->number, days->date);
    if (plot_x(&plot, last->number) - plot_x(&plot, days->number) > 35) {
        plot_tick(&plot, last->number, last->date);
    }
    for (const Day *day = days, *before = NULL; day <= last; day++) {
        const double value = value_of(day, series);
        const Phrase tip = phrase("%s: %.0f%s", day->date, value, unit);
        if (isnan(value)) {
            continue;
        }
        if (series == MINUTES) {
            plot_box(&plot, day->number - 0.4, 0, day->number + 0.4, value, "ink", tip.text);
            continue;
        }
        if (before) {
            plot_line(&plot, before->number, value_of(before, series), day->number, value, "curve");
        }
        if (!before || overview->days.count <= MOST_DOTTED_DAYS) {
            plot_dot(&plot, day->number, value, "ink", tip.text);
        }
        before = day;
    }
    plot_end(&plot);
    return true;
}

static void write_cell(FILE *file, const SkillCell *cell) {
    if (cell->gaps == 0) {
        fputs("<td>", file);
        return;
    }
    // Tints that read on both a light and a dark page.
    fprintf(file, "<td style=\"background:rgba(%s,%.2f)\" title=\"%d played\">",
            cell->error_pct > 0 ? "50,140,230" : "235,130,20",
            fmin(0.6, 0.06 + fabs(cell->error_pct) / 5), cell->gaps);
    if (fabs(cell->error_pct) < 0.25) {
        fputs(cell->size_pct < 1 ? "steady" : "uneven", file);
    } else {
        fprintf(file, "%s %.1f%%", cell->error_pct > 0 ? "rush" : "drag", fabs(cell->error_pct));
    }
}

static void write_map(FILE *file, const SkillMap *map) {
    int32_t gaps = 0;
    for (int cell = 0; cell < MAP_CELLS; cell++) {
        gaps += map->cells[cell / MAP_GAPS][cell % MAP_GAPS].gaps;
    }
    if (gaps == 0) {
        fputs("<h2>Where you rush or drag</h2><p>This map fills in from rounds that count and have "
              "a silence. There are none yet.</p>",
              file);
        return;
    }
    fputs("<h2>Where you rush or drag</h2><small>Your mean tempo error in recent silences, by "
          "tempo and by their length. Blank is untried.</small>\n<table class=\"map\"><tr><th>BPM",
          file);
    for (int gap = 0; gap < MAP_GAPS; gap++) {
        fprintf(file, "<th>%d bar%s", MAP_BARS[gap], gap ? "s" : "");
    }
    for (int tempo = 0; tempo < MAP_TEMPOS; tempo++) {
        fprintf(file, "\n<tr><th>%.0f", MAP_BPM[tempo]);
        for (int gap = 0; gap < MAP_GAPS; gap++) {
            write_cell(file, &map->cells[tempo][gap]);
        }
    }
    fputs("</table>\n", file);
}

static void write_bests(FILE *file, const Bests *bests) {
    fputs("<h2>Personal bests</h2><table><tr><th>Round<th>Scoring<th>Score<th>When", file);
    for (size_t i = 0; i < bests->count; i++) {
        const Best *best = &bests->items[i];
        fputs("\n<tr>", file);
        html_element(file, "td", best->label);
        html_element(file, "td", best->scoring);
        fprintf(file, "<td>%d<td>%.10s", best->score, phrase_time(best->started_s).text);
    }
    fputs("</table>\n", file);
}

// "7 demo takes, 2 takes cut short"; empty for none.
static Phrase phrase_uncounted(const Overview *overview) {
    static const char *const WORDS[UNCOUNTED_KINDS] = {
        "played by the demo", "cut short", "with a dropout (try a larger buffer)",
        "with nothing played", "with no set notes or length"};
    Phrase list = {""};
    for (int kind = 0; kind < UNCOUNTED_KINDS; kind++) {
        if (overview->uncounted[kind]) {
            list = phrase("%s%s%s %s", list.text, *list.text ? ", " : "",
                          phrase_count(overview->uncounted[kind], "take").text, WORDS[kind]);
        }
    }
    return list;
}

bool progress_page_is_at(const char *path) {
    Bytes bytes = {0};
    const char *const marks[] = {"<title>" TITLE "</title>", "<footer>Made by Tempo Lock."};
    bool ours = file_read(path, &bytes, &(Fault){0});
    for (size_t i = 0; ours && i < COUNT_OF(marks); i++) {
        ours = memmem(bytes.items, bytes.count, marks[i], strlen(marks[i]));
    }
    ARRAY_CLEANUP(&bytes);
    return ours;
}

void progress_page_write(FILE *file, const Overview *overview) {
    const Phrase uncounted = phrase_uncounted(overview);
    long long takes = 0;
    double minutes = 0;
    for (size_t i = 0; i < overview->days.count; i++) {
        takes += overview->days.items[i].takes;
        minutes += overview->days.items[i].minutes;
    }
    if (takes == 0) {
        html_begin(file, TITLE,
                   *uncounted.text
                       ? phrase("There is nothing of your own yet, only %s. Play a round, and make "
                                "this page again.",
                                uncounted.text)
                             .text
                       : "There are no takes yet. Play a round, and make this page again.");
        html_end(file);
        return;
    }
    html_begin(
        file, TITLE,
        phrase("%s to %s", overview->days.items[0].date, ARRAY_LAST(&overview->days)->date).text);
    Lines lines = {0};
    lines_add(&lines, "Takes", phrase("%lld", takes));
    lines_add(&lines, "Days played", phrase("%zu", overview->days.count));
    lines_add(&lines, "Practice time",
              minutes < 120 ? phrase("%.1f minutes", minutes) : phrase("%.1f hours", minutes / 60));
    lines_add(&lines, "Daily streak", phrase("%d", overview->streak));
    if (*uncounted.text) {
        lines_add(&lines, "Left out of scores", uncounted);
    }
    html_lines(file, &lines);
    bool scored = false;
    for (int scoring = SCORING_CLASSIC; scoring < SCORING_COUNT; scoring++) {
        scored |= draw_series(file, overview, scoring,
                              phrase("Mean %s score by day", SCORING_NAMES[scoring]).text, "");
    }
    if (!scored) {
        fputs("<p>There are no scores to chart yet. They come from levels and drills that you play "
              "to their end; games have only bests.</p>",
              file);
    }
    draw_series(file, overview, SPREAD, "Spread under the click by day (lower is tighter)", " ms");
    draw_series(file, overview, MINUTES, "Practice time by day", " min");
    write_map(file, &overview->map);
    if (overview->bests.count) {
        write_bests(file, &overview->bests);
    }
    html_end(file);
}
