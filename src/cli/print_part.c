#include "src/cli/print_part.h"

#include "src/cli/console.h"
#include "src/report/sheet.h"
#include "src/report/tab_writer.h"

#include <math.h>
#include <stdio.h>

enum { MOST_MARKED_LINES = 6, TEMPOS_A_LINE = 12 };

void print_part_judgement(const PartJudgement *judgement) {
    const PartPlan *plan = &judgement->plan;
    const SheetStyle style = sheet_style(plan, TAB_COLUMNS, false);
    const int32_t end_beat = part_view_of_judgement(judgement).end_beat;
    int32_t shown = 0;
    for (int32_t beat = 0; beat < end_beat && shown < MOST_MARKED_LINES;
         beat = sheet_line_end(&style, beat)) {
        SheetLine line;
        sheet_line(&line, &style, beat, end_beat, judgement, INFINITY);
        if (strpbrk(line.text[line.rows - 1], "?!+")) {
            fprintf(our_output, "%s", shown++ ? "" : "\n  " SHEET_LEGEND "\n");
            tab_write_line(our_output, &line, "  ", beat / plan->part->metre.beats + 1);
        }
    }
    for (size_t bar = 0; bar < judgement->bar_bpm.count; bar++) {
        if (bar % TEMPOS_A_LINE == 0) {
            fprintf(our_output, "%s\n  Bar %-5zu", bar ? "" : "\n  Your tempo in each bar, in BPM",
                    bar + 1);
        }
        const double bpm = judgement->bar_bpm.items[bar];
        fprintf(our_output, "%5s", isnan(bpm) ? "-" : phrase("%.0f", bpm).text);
    }
    fprintf(our_output, "%s", judgement->bar_bpm.count ? "\n" : "");
}
