#include "src/report/breakdown_wording.h"
#include "src/tui/digits.h"
#include "src/tui/screens.h"

enum {
    LEAST_CHART_ROWS = 6,
    MOST_CHART_ROWS = 26,
    MOST_PADS = 12,
    LABEL_COLUMNS = 15,
    LEAST_COLUMNS_FOR_DIGITS = 70
};

static void put_cell(void *context, int row, int column, const char *text, Ink ink) {
    paint_text(*(const Box *)context, row, column, ink, text);
}

// A figure that does not fit loses its last clause, and not half of a number.
static void draw_figure(Box area, int row, const char *label, const char *text) {
    Phrase shown = phrase("%s", text);
    for (size_t end = strlen(shown.text);
         end-- > 1 && (int)strlen(shown.text) > area.columns - LABEL_COLUMNS;) {
        if (shown.text[end] == ',' || strncmp(shown.text + end, " (", 2) == 0) {
            shown.text[end] = '\0';
        }
    }
    paint_text(area, row, 0, INK_FAINT, label);
    paint_text(area, row, LABEL_COLUMNS, INK_PLAIN, shown.text);
}

static void draw_headline(const Room *room, const Summary *summary, Box *box, bool roomy) {
    const Take *take = room->shown.take;
    const Assessment *assessment = &room->shown.result->assessment;
    const Phrase score = phrase("%d", assessment->score);
    const int scale =
        digits_scale((Box){.rows = box->rows / 4, .columns = box->columns / 2}, "1000");
    const Standing *standing = &room->shown.standing;
    Lines lines = summary->figures;
    if (roomy) {
        lines_of_conditions(&lines, take, room->shown.result);
    }
    const int text_rows = (scale > 1 ? 2 : 1) + (standing->count > 0) + (int)lines.count;
    Box area = box_cut_top(
        box, (int)fmax(DIGIT_ROWS * scale + roomy, fmin(text_rows, box->rows / 3.0)) + 1);
    box_cut_top(&area, 1);
    const bool large = area.columns >= LEAST_COLUMNS_FOR_DIGITS;
    if (large) {
        const int columns = digits_columns(strlen(score.text) > 3 ? "1000" : "000", scale) + 4;
        digits_paint(box_cut_left(&area, columns), 0, 0, scale, INK_PLAIN, score.text);
    }

    const Phrase verdict =
        phrase(" %s%s%s ", large ? "" : score.text, large ? "" : "  ", summary->verdict.text);
    const Phrase kind = phrase("%s score%s", result_scoring(room->shown.result, take),
                               take->complete ? "" : ", cut short");
    paint_text(area, 0, paint_inverse(area, 0, 0, verdict.text) + 2, INK_FAINT, kind.text);
    box_cut_top(&area, scale > 1 ? 2 : 1);
    if (standing->count) {
        paint_text(box_cut_top(&area, 1), 0, 0, standing->is_best ? INK_STRONG : INK_PLAIN,
                   phrase_standing(standing).text);
    }
    for (int i = 0; i < (int)lines.count; i++) {
        draw_figure(area, i, lines.items[i].label, lines.items[i].text);
    }
}

// As many parts of the table as there is room for, one under the other.
static void draw_table(const Table *table, Box box) {
    for (int32_t first = 1, end = 0; first < table->columns && box.rows > 1; first = end) {
        end = table_fit(table, first, box.columns);
        for (int32_t row = 0; row < table->rows; row++) {
            paint_text(box, row, 0, row ? INK_PLAIN : INK_FAINT,
                       phrase_table_row(table, row, first, end).text);
        }
        box_cut_top(&box, table->rows);
    }
}

static void draw_pads(const Breakdown *breakdown, Box *box) {
    Table table;
    table_of_pads(&table, breakdown,
                  (int32_t)fmin((box->rows - LEAST_CHART_ROWS) / 2.0 + 1, MOST_PADS));
    table.columns = table.rows ? table_fit(&table, 1, box->columns) : 0;
    draw_table(&table, box_cut_bottom(box, table.rows));
}

// Where the bar does not fit in one line, the rows of single pads give way.
static void draw_steps(const Breakdown *breakdown, Box box) {
    enum { SUMMARY_ROWS = 4 };
    Table table;
    table_of_steps(&table, breakdown);
    int32_t parts = 0;
    for (int32_t first = 1; first < table.columns; first = table_fit(&table, first, box.columns)) {
        parts++;
    }
    paint_paragraph(&box, INK_FAINT, parts ? STEPS_CAPTION : "No steps could be told apart.");
    while (table.rows > SUMMARY_ROWS && parts * table.rows > box.rows) {
        table.rows--;
    }
    draw_table(&table, box);
}

static void draw_paragraph_below(Box *box, Ink ink, const char *text) {
    Box area = box_cut_bottom(box, paragraph_rows(box->columns, text));
    paint_paragraph(&area, ink, text);
}

static void draw_words(const Room *room, const Summary *summary, Box *box, bool roomy) {
    Lines notes = {0};
    lines_of_notes(&notes, room->shown.take, room->shown.result);
    box_cut_bottom(box, roomy);
    draw_paragraph_below(box, INK_BEHIND, room->notices[0].text);
    for (size_t i = notes.count; i-- > 0;) {
        draw_paragraph_below(box, INK_PLAIN, notes.items[i].text);
    }
    draw_paragraph_below(box, INK_STRONG, summary->advice.text);
    box_cut_bottom(box, box->rows > 2 * LEAST_CHART_ROWS - 2);
}

void drift_draw(const Room *room, Box box) {
    const Assessment *assessment = &room->shown.result->assessment;
    if (box.rows >= 4 && assessment_has_chart(assessment)) {
        const Canvas canvas = {
            put_cell, &box, box.rows < MOST_CHART_ROWS ? box.rows : MOST_CHART_ROWS, box.columns};
        drift_chart_draw(&canvas, &room->shown.take->schedule, &assessment->drift_ms,
                         room->now->replaying ? room->now->replay_beat : NAN);
    }
}

void result_draw(const Room *room, Box box) {
    const Assessment *assessment = &room->shown.result->assessment;
    const bool roomy = box.rows >= 32;
    Summary summary;
    summarise(&summary, room->shown.take, room->shown.result);
    draw_headline(room, &summary, &box, roomy);
    draw_words(room, &summary, &box, roomy);
    const Picture *picture = picture_of(&room->played);
    if (picture->result) {
        picture->result(room, box);
        return;
    }
    if (room->shows_steps) {
        draw_steps(assessment_breakdown(assessment), box);
        return;
    }
    Lines brief = {0};
    if (room->played.kind->is_game && !room->shown.stored) {
        menu_brief(&room->menu, &room->played, &brief);
    }
    const Box list = box_cut_bottom(&box, (int)brief.count);
    for (int i = 0; i < (int)brief.count; i++) {
        paint_text(list, i, 0, INK_FAINT, brief.items[i].label);
        paint_text(list, i, 8, INK_PLAIN, brief.items[i].text);
    }
    if (brief.count == 0) {
        draw_pads(assessment_breakdown(assessment), &box);
    }
    box_cut_bottom(&box, roomy);
    box_cut_top(&box, roomy);
    drift_draw(room, box);
}
