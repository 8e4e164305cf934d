#include "src/cli/print_part.h"

#include "src/cli/console.h"
#include "src/report/sheet.h"

#include <math.h>
#include <stdio.h>

enum { COLUMNS = 78, MOST_MARKED_LINES = 6, TEMPOS_A_LINE = 12 };

static void print_line(const SheetLine *line, const char *indent, int32_t bar) {
    printf("\n%sBar %d\n", indent, bar);
    for (int32_t row = 0; row < line->rows; row++) {
        printf("%s%s\n", indent, line->text[row]);
    }
}

static void print_swing(const Part *part, const SheetStyle *style) {
    float swung_beats = 0;
    for (size_t i = 0; i < part->notes.count; i++) {
        swung_beats = fmaxf(swung_beats, part->notes.items[i].swung_beats);
    }
    if (swung_beats > 0) {
        printf("Swing: %.4g\n", 50 + 50.0 * swung_beats * style->steps);
    }
}

void print_part(const Part *part) {
    const PartPlan plan = plan_of_whole(part);
    SheetStyle style = sheet_style(&plan, COLUMNS, false);
    // A tab's bars have to stay whole.
    if (!part->keys && style.line_beats < part->metre.beats) {
        style = sheet_style(&plan, SHEET_COLUMNS, false);
        style.line_beats = (int32_t)fmin(style.line_beats, part->metre.beats);
    }
    console_print("Title: %s", part->title);
    if (*part->about) {
        console_print("About: %s", part->about);
    }
    printf("Tempo: %.6g\nMetre: %d/%d\n", part->bpm, part->metre.beats, part->metre.unit);
    print_swing(part, &style);
    const int32_t end_beat = part->bars * part->metre.beats;
    for (int32_t beat = 0; beat < end_beat; beat = sheet_line_end(&style, beat)) {
        SheetLine line;
        sheet_line(&line, &style, beat, end_beat, NULL, 0);
        print_line(&line, "", beat / part->metre.beats + 1);
    }
}

void print_part_judgement(const PartJudgement *judgement) {
    const PartPlan *plan = &judgement->plan;
    const SheetStyle style = sheet_style(plan, COLUMNS, false);
    const int32_t end_beat = sheet_end_beat(judgement);
    int32_t shown = 0;
    for (int32_t beat = 0; beat < end_beat && shown < MOST_MARKED_LINES;
         beat = sheet_line_end(&style, beat)) {
        SheetLine line;
        sheet_line(&line, &style, beat, end_beat, judgement, INFINITY);
        if (strpbrk(line.text[line.rows - 1], "?!+")) {
            printf("%s", shown++ ? "" : "\n  " SHEET_LEGEND "\n");
            print_line(&line, "  ", beat / plan->part->metre.beats + 1);
        }
    }
    for (size_t bar = 0; bar < judgement->bar_bpm.count; bar++) {
        if (bar % TEMPOS_A_LINE == 0) {
            printf("%s\n  Bar %-5zu", bar ? "" : "\n  Your tempo in each bar, in BPM", bar + 1);
        }
        const double bpm = judgement->bar_bpm.items[bar];
        printf("%5s", isnan(bpm) ? "-" : phrase("%.0f", bpm).text);
    }
    printf("%s", judgement->bar_bpm.count ? "\n" : "");
}
