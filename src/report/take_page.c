#include "src/report/take_page.h"

#include "engine/base/maths.h"
#include "src/report/breakdown_wording.h"
#include "src/report/finding_wording.h"
#include "src/report/html.h"
#include "src/report/part_page.h"
#include "src/report/wording.h"

enum { MOST_POINTS = 1500, MOST_DOTS = 4000, PAD_ROW_PX = 40 };

static void draw_drift(FILE *file, const Take *take, const Assessment *assessment) {
    const Numbers *drift_ms = &assessment->drift_ms;
    double ahead_ms = 15;
    double behind_ms = 15;
    for (size_t beat = 0; beat < drift_ms->count; beat++) {
        ahead_ms = fmax(ahead_ms, -drift_ms->items[beat]);
        behind_ms = fmax(behind_ms, drift_ms->items[beat]);
    }
    const double step_ms = round_figure((ahead_ms + behind_ms) / 5);
    const Plot plot = {file,
                       0,
                       (double)drift_ms->count,
                       ceil(behind_ms / step_ms) * step_ms,
                       -ceil(ahead_ms / step_ms) * step_ms,
                       220};
    const Scoring scoring = assessment->scoring;
    fprintf(file,
            "<h2>Drift</h2><small>How far each beat lay from %s, by bar. The click was silent "
            "where it is shaded.</small>",
            scoring == SCORING_CLASSIC ? "the grid that your first tap set"
            : scoring == SCORING_GROOVE || scoring == SCORING_RE_ENTRY
                ? "where you usually put it with the click"
                : "the click's grid");
    plot_begin(&plot, "Drift in milliseconds, beat by beat");
    for (size_t i = 0; i < take->schedule.sections.count; i++) {
        const Section *section = &take->schedule.sections.items[i];
        if (section_is_gap(section) && section->start_beat < plot.right) {
            plot_box(&plot, section->start_beat, plot.top,
                     fmin(section_end_beat(section), plot.right), plot.bottom, "band", NULL);
        }
    }
    for (int64_t line = nearest(plot.top / step_ms); line <= nearest(plot.bottom / step_ms);
         line++) {
        plot_rule(&plot, (double)line * step_ms, phrase_lateness((double)line * step_ms).text);
    }
    const int32_t bars = schedule_bar_at(&take->schedule, plot.right) - 1;
    const int32_t bar_step = (int32_t)round_figure(bars / 12.0);
    const size_t stride = drift_ms->count / MOST_POINTS + 1;
    for (size_t beat = 0; beat < drift_ms->count; beat++) {
        const double at = (double)beat;
        const double ms = drift_ms->items[beat];
        const bool downbeat =
            section_beat_in_bar(schedule_section_at(&take->schedule, at), (int64_t)beat) == 0;
        if (downbeat && (schedule_bar_at(&take->schedule, at) - 1) % bar_step == 0) {
            plot_tick(&plot, at, phrase("%d", schedule_bar_at(&take->schedule, at)).text);
        }
        if (beat % stride != 0 || isnan(ms)) {
            continue;
        }
        if (beat + stride < drift_ms->count && !isnan(drift_ms->items[beat + stride])) {
            plot_line(&plot, at, ms, at + (double)stride, drift_ms->items[beat + stride], "curve");
        }
        plot_dot(&plot, at, ms, ms < 0 ? "ahead" : "behind", phrase_lateness(ms).text);
    }
    plot_end(&plot);
}

static void draw_scatter(FILE *file, const Breakdown *breakdown) {
    Moments all_ms = {0};
    int rows[PAD_COUNT] = {0};
    int count = 0;
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        const Moments ms = timing_all_ms(&breakdown->pads[pad]);
        rows[pad] = ms.count > 0 ? count++ : -1;
        all_ms = moments_join(&all_ms, &ms);
    }
    const double reach_ms =
        round_figure(fmax(20, fabs(all_ms.mean) + 2.5 * fmax(moments_deviation(&all_ms), 0)));
    const Plot plot = {file, -reach_ms, reach_ms, count, 0, count * PAD_ROW_PX};
    html_element(file, "h2", breakdown_is_keys(breakdown) ? "Hands" : "Pads");
    fputs("<small>Each dot was played: above its line under the click, and below it in "
          "the silence, against your own pulse.</small>",
          file);
    plot_begin(&plot, "The timing of each hit, by pad");
    plot_line(&plot, 0, 0, 0, count, "rule");
    for (int pad = 0; pad < PAD_COUNT; pad++) {
        if (rows[pad] >= 0) {
            plot_rule(&plot, rows[pad] + 0.5, pad_label((Pad)pad).text);
        }
    }
    for (int side = -1; side <= 1; side++) {
        plot_tick(&plot, side * reach_ms * 0.8, phrase_lateness(side * reach_ms * 0.8).text);
    }
    for (size_t i = 0; i < breakdown->placings.count;
         i += breakdown->placings.count / MOST_DOTS + 1) {
        const Placing *hit = &breakdown->placings.items[i];
        plot_dot(&plot, clamp(hit->ms, -reach_ms, reach_ms),
                 rows[hit->pad] + (hit->silent ? 0.68 : 0.32),
                 hit->ms < 0 ? "hit ahead" : "hit behind", NULL);
    }
    plot_end(&plot);
}

static void write_table(FILE *file, const Table *table) {
    fputs("<div class=\"wide\"><table class=\"pads\">", file);
    for (int32_t row = 0; row < table->rows; row++) {
        fputs("\n<tr>", file);
        for (int32_t column = 0; column < table->columns; column++) {
            html_element(file, row ? "td" : "th", table->cells[row][column]);
        }
    }
    fputs("</table></div>\n", file);
}

static void write_breakdown(FILE *file, const Breakdown *breakdown) {
    Table table;
    if (breakdown->placings.count == 0) {
        return;
    }
    draw_scatter(file, breakdown);
    table_of_pads(&table, breakdown, TABLE_ROWS);
    write_table(file, &table);
    html_element(file, "h2", "The bar");
    html_element(file, "small", STEPS_CAPTION);
    table_of_steps(&table, breakdown);
    write_table(file, &table);
}

static void write_gaps(FILE *file, const Take *take, const Assessment *assessment) {
    fputs("<h2>Gaps</h2><table><tr><th>From bar<th>Beats<th>Score<th>You landed", file);
    for (size_t i = 0; i < assessment->gaps.count; i++) {
        const Gap *gap = &assessment->gaps.items[i];
        fprintf(file, "\n<tr><td>%d<td>%d<td>%d", schedule_bar_at(&take->schedule, gap->start_beat),
                gap->beats, gap->score);
        html_element(file, "td", phrase_landing(assessment, gap).text);
    }
    fputs("</table>\n", file);
}

// The findings about the playing that the advice had no room for.
static void write_findings(FILE *file, const Take *take, const Assessment *assessment) {
    const Findings *findings = &assessment->findings;
    const char *opening = "<h2>Also</h2>";
    for (size_t i = findings_advice_count(findings); i < findings->count; i++) {
        if (findings->items[i].code < FINDING_DROPOUT) {
            fputs(opening, file);
            html_element(file, "p", phrase_finding(&findings->items[i], take, assessment).text);
            opening = "";
        }
    }
}

void take_page_write(FILE *file, const Take *take, const Result *result) {
    const Assessment *assessment = &result->assessment;
    html_begin(file, phrase("Take %lld", (long long)take->id).text,
               phrase("%s, %s", phrase_time(take->started_s).text, phrase_take(take).text).text);
    Summary summary;
    summarise(&summary, take, result);
    fprintf(file, "\n<p class=\"score\"><b>%d</b> %s <small>%s score</small></p>",
            assessment->score, summary.verdict.text, result_scoring(result, take));
    html_element(file, "p", summary.advice.text);
    lines_of_notes(&summary.figures, take, result);
    html_lines(file, &summary.figures);
    if (summary.details.count) {
        html_element(file, "h2", "In detail");
        html_lines(file, &summary.details);
    }
    if (assessment_has_chart(assessment)) {
        draw_drift(file, take, assessment);
    }
    if (take->rules.plan.part) {
        part_page_write(file, &assessment->part);
    }
    if (assessment->gaps.count > 1) {
        write_gaps(file, take, assessment);
    }
    write_breakdown(file, assessment_breakdown(assessment));
    write_findings(file, take, assessment);
    html_element(file, "h2", "How it was measured");
    Lines lines = {0};
    lines_of_conditions(&lines, take, result);
    html_lines(file, &lines);
    html_end(file);
}
