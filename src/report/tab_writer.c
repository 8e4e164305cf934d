#include "src/report/tab_writer.h"

#include "src/formats/text.h"

#include <math.h>

void tab_write_line(FILE *file, const SheetLine *line, const char *indent, int32_t bar) {
    fprintf(file, "\n%sBar %d\n", indent, bar);
    for (int32_t row = 0; row < line->rows; row++) {
        fprintf(file, "%s%s\n", indent, line->text[row]);
    }
}

static void write_swing(FILE *file, const Part *part, const SheetStyle *style) {
    float swung_beats = 0;
    for (size_t i = 0; i < part->notes.count; i++) {
        swung_beats = fmaxf(swung_beats, part->notes.items[i].swung_beats);
    }
    if (swung_beats > 0) {
        fprintf(file, "Swing: %.4g\n", 50 + 50.0 * swung_beats * style->steps);
    }
}

static void write_text(FILE *file, const char *key, const char *text) {
    char clean[TEXT_SIZE] = "";
    TEXT_CLEAN(clean, text);
    fprintf(file, "%s: %s\n", key, clean);
}

void tab_write(FILE *file, const Part *part) {
    const PartPlan plan = plan_of_whole(part);
    SheetStyle style = sheet_style(&plan, TAB_COLUMNS, false);
    // A tab's bars have to stay whole.
    if (!part->keys && style.line_beats < part->metre.beats) {
        style = sheet_style(&plan, SHEET_COLUMNS, false);
        style.line_beats = (int32_t)fmin(style.line_beats, part->metre.beats);
    }
    write_text(file, "Title", part->title);
    if (*part->about) {
        write_text(file, "About", part->about);
    }
    fprintf(file, "Tempo: %.6g\nMetre: %d/%d\n", part->bpm, part->metre.beats, part->metre.unit);
    write_swing(file, part, &style);
    const int32_t end_beat = part->bars * part->metre.beats;
    for (int32_t beat = 0; beat < end_beat; beat = sheet_line_end(&style, beat)) {
        SheetLine line;
        sheet_line(&line, &style, beat, end_beat, NULL, 0);
        tab_write_line(file, &line, "", beat / part->metre.beats + 1);
    }
}
