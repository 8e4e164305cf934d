#include "src/files/game_wording.h"
#include "src/tui/digits.h"
#include "src/tui/screens.h"

enum { LEAST_CHART_ROWS = 6, MOST_CHART_ROWS = 26, MOST_PADS = 12, LABEL_COLUMNS = 16 };

static void put_cell(void *context, int row, int column, const char *text, Ink ink) {
    paint_text(*(const Box *)context, row, column, ink, text);
}

static void draw_headline(const Room *room, Box *box, bool roomy) {
    const Take *take = &room->round->take;
    const Assessment *assessment = &room->round->result.assessment;
    const Phrase score = phrase("%d", assessment->score);
    const int scale =
        digits_scale((Box){.rows = box->rows / 4, .columns = box->columns / 2}, "1000");
    Box area = box_cut_top(box, DIGIT_ROWS * scale + 2);
    box_cut_top(&area, 1);
    digits_paint(
        box_cut_left(&area, digits_columns(strlen(score.text) > 3 ? "1000" : "000", scale) + 4), 0,
        0, scale, INK_PLAIN, score.text);

    const Phrase verdict = phrase(" %s ", phrase_verdict(assessment).text);
    const Phrase kind =
        phrase("%s score%s%s", SCORING_NAMES[assessment->scoring],
               take->complete ? "" : ", cut short", take_is_reliable(take) ? "" : ", dropouts");
    paint_text(area, 0, paint_inverse(area, 0, 0, verdict.text) + 2, INK_FAINT, kind.text);
    box_cut_top(&area, scale > 1 ? 2 : 1);
    const Standing *standing = &room->round->keeper.standing;
    if (standing->count) {
        paint_text(box_cut_top(&area, 1), 0, 0, standing->is_best ? INK_STRONG : INK_PLAIN,
                   phrase_standing(standing).text);
    }
    Lines lines = {0};
    lines_of_figures(&lines, take, assessment);
    if (roomy) {
        lines_of_conditions(&lines, take, assessment);
    }
    for (int i = 0; i < (int)lines.count; i++) {
        paint_text(area, i, 0, INK_FAINT, lines.items[i].label);
        paint_text(area, i, LABEL_COLUMNS, INK_PLAIN, lines.items[i].text);
    }
}

static void draw_pads(const Groove *groove, Box *box) {
    PadRow rows[MOST_PADS];
    const int room_for = (box->rows - LEAST_CHART_ROWS) / 2 + 1;
    const int count = (int)pad_rows(groove, rows,
                                    (size_t)(room_for < 0           ? 0
                                             : room_for < MOST_PADS ? room_for
                                                                    : MOST_PADS));
    const Box table = box_cut_bottom(box, count ? count + 1 : 0);
    for (int i = 0; i <= count; i++) {
        const Phrase row = phrase_pad_row(i ? &rows[i - 1] : NULL);
        paint_text(table, i, 0, i ? INK_PLAIN : INK_FAINT, row.text);
    }
}

void result_draw(const Room *room, Box box) {
    const Assessment *assessment = &room->round->result.assessment;
    const bool roomy = box.rows >= 32;
    draw_headline(room, &box, roomy);

    // A notice, such as a file that could not be written, matters more than advice.
    const bool has_notice = *room->notices[0].text;
    const Phrase advice = has_notice ? room->notices[0] : phrase_advice(assessment);
    Box words = box_cut_bottom(&box, roomy ? 4 : 2);
    box_cut_top(&words, roomy || text_columns(advice.text) <= words.columns);
    paint_paragraph(&words, has_notice ? INK_BEHIND : INK_STRONG, advice.text);

    if (assessment->scoring == SCORING_SALVO) {
        salvo_draw_placing(&assessment->match.battle, box);
        return;
    }
    if (assessment->scoring == SCORING_TUNNEL) {
        const Box list = box_cut_bottom(&box, DAILY_MISSIONS);
        paint_text(list, 0, 0, INK_FAINT, "Today");
        for (int i = 0; i < DAILY_MISSIONS; i++) {
            paint_text(list, i, 8, INK_PLAIN, phrase_errand(&room->menu.errands, i).text);
        }
    } else {
        draw_pads(&assessment->groove, &box);
    }
    box_cut_bottom(&box, roomy);
    box_cut_top(&box, roomy);
    if (box.rows >= 4) {
        const Canvas canvas = {
            put_cell, &box, box.rows < MOST_CHART_ROWS ? box.rows : MOST_CHART_ROWS, box.columns};
        chart_draw(&canvas, &room->round->take.schedule, &assessment->drift_ms);
    }
}
