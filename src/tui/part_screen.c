// A part as a grid: before it is played, as it is, and afterwards. In a gap nothing here moves.
#include "engine/base/maths.h"
#include "src/report/sheet.h"
#include "src/tui/screens.h"

enum { LEAST_CHART_ROWS = 6 };

static void draw_line(const SheetLine *line, Box box) {
    static const Ink INKS[SHEET_KINDS] = {INK_FAINT, INK_STRONG, INK_PLAIN, INK_AHEAD, INK_BEHIND};
    for (int32_t row = 0; row < line->rows; row++) {
        for (int32_t column = 0; line->text[row][column]; column++) {
            const char letter[] = {line->text[row][column], '\0'};
            const SheetMark mark = line->marks[row][column];
            if (mark >= SHEET_WRONG) {
                paint_inverse(box, row, column, letter);
            } else {
                paint_text(box, row, column, INKS[mark], letter);
            }
        }
    }
}

// As many lines as there is room for, and the first even if there is not. Takes the rows it used.
static void draw_stretch(const PartView *stretch, Box *box, int32_t most_rows) {
    SheetStyle style = sheet_style(stretch->plan, box->columns, true);
    const int32_t rows = 1 + sheet_rows(&style, stretch->marks != NULL);
    // Seeing all of the part matters more than room between its notes.
    if (style.line_beats * (most_rows > rows ? most_rows / rows : 1) <
        part_view_of_plan(stretch->plan).end_beat) {
        style = sheet_style(stretch->plan, box->columns, false);
    }
    int32_t beat = sheet_line_start(&style, stretch->from_beat);
    for (int32_t used = 0; beat < stretch->end_beat && (used == 0 || used + rows <= most_rows);
         used += rows) {
        const int32_t end_beat = sheet_line_end(&style, beat);
        const Box heading = box_cut_top(box, 1);
        SheetLine line;
        sheet_line(&line, &style, beat, stretch->end_beat, stretch->marks, stretch->marked_beat);
        paint_text(heading, 0, 0, INK_FAINT,
                   phrase("%d", beat / stretch->plan->part->metre.beats + 1).text);
        if (stretch->cursor_beat >= beat && stretch->cursor_beat < end_beat) {
            paint_text(heading, 0, sheet_column(&style, beat, stretch->cursor_beat), INK_STRONG,
                       "v");
        }
        draw_line(&line, box_cut_top(box, line.rows));
        beat = end_beat;
    }
}

void part_preview_draw(const PartPlan *plan, Box *box) {
    const PartView view = part_view_of_plan(plan);
    draw_stretch(&view, box, box->rows / 2);
}

static Phrase instruction(const Room *room, const Section *section) {
    const Phrase bars = phrase_count(ceil((double)section->beats / section->metre.beats), "bar");
    if (room->played.plan.free_bars || section->kind == SECTION_RETURN) {
        return room_instruction(room);
    }
    switch (section->kind) {
    case SECTION_COUNT_IN:
        return phrase("Count-in  %d", room_count_in(room));
    case SECTION_SILENT:
        return phrase("K E E P   G O I N G   for %s", bars.text);
    case SECTION_REST:
        return phrase("R E S T   for %s, and come back on the one", bars.text);
    default:
        return phrase("Play with the click, at %.4g BPM", room_bpm(room));
    }
}

static void draw(const Room *room, Box box) {
    const Section *section = room_section(room);
    const bool still = room_is_still(room);
    const double beat =
        room->played.plan.free_bars ? room->marked_beat : room->now->round.heard_beat;
    PartView view = room_part_view(room);
    view.from_beat = still ? view.from_beat : (int32_t)fmin(beat, view.end_beat - 1);
    box_cut_top(&box, 1);
    paint_centred(box_cut_top(&box, 2), 0, INK_STRONG, instruction(room, section).text);
    if (section_is_gap(section)) {
        paint_run(box_cut_bottom(&box, 2), 0, 0, box.columns, INK_FAINT, GLYPH_SHADE);
    } else if (!still) {
        paint_centred(box_cut_bottom(&box, 1), 0, INK_BEHIND, room->notices[0].text);
        paint_text(box_cut_bottom(&box, 1), 0, 0, INK_FAINT, SHEET_LEGEND);
    }
    draw_stretch(&view, &box, box.rows);
}

static void draw_tempo_curve(const Numbers *bar_bpm, Box box) {
    double slowest = INFINITY;
    double fastest = 0;
    for (size_t bar = 0; bar < bar_bpm->count; bar++) {
        slowest = fmin(slowest, bar_bpm->items[bar]);
        fastest = fmax(fastest, bar_bpm->items[bar]);
    }
    const Box scale = box_cut_left(&box, 9);
    const double low = floor(fmin(slowest, fastest) - 2);
    paint_text(scale, 0, 0, INK_FAINT, phrase("%3.0f BPM", ceil(fastest)).text);
    paint_text(scale, box.rows - 1, 0, INK_FAINT, phrase("%3.0f BPM", low).text);
    for (int column = 0; fastest > 0 && column < box.columns; column++) {
        const double bpm = bar_bpm->items[(size_t)column * bar_bpm->count / (size_t)box.columns];
        if (!isnan(bpm)) {
            paint_run(box,
                      (int)nearest((ceil(fastest) - bpm) / (ceil(fastest) - low) * (box.rows - 1)),
                      column, 1, INK_PLAIN, GLYPH_HEAVY);
        }
    }
}

// The marked part from its first mistake, or with Tab the hands; and the chart in what room is
// left.
static void draw_result(const Room *room, Box box) {
    const Take *take = room->shown.take;
    const Assessment *assessment = &room->shown.result->assessment;
    const PartJudgement *judgement = &assessment->part;
    if (room->shows_steps) {
        Summary summary;
        summarise(&summary, take, room->shown.result);
        for (size_t i = 0; i < summary.details.count; i++) {
            const Box row = box_cut_top(&box, 1);
            paint_text(row, 0, 0, INK_FAINT, summary.details.items[i].label);
            paint_text(row, 0, 13, INK_PLAIN, summary.details.items[i].text);
        }
    } else {
        PartView view = room_result_view(room);
        view.from_beat = isnan(view.cursor_beat)
                             ? first_mistake_beat(judgement)
                             : (int32_t)clamp(view.cursor_beat, 0, view.end_beat - 1);
        draw_stretch(&view, &box, box.rows - 1 - (box.rows > 20 ? 10 : 0));
        paint_text(box_cut_top(&box, 1), 0, 0, INK_FAINT, SHEET_LEGEND);
    }
    box_cut_top(&box, box.rows > LEAST_CHART_ROWS);
    if (box.rows >= LEAST_CHART_ROWS - 2 && judgement->bar_bpm.count) {
        draw_tempo_curve(&judgement->bar_bpm, box);
    } else if (box.rows >= LEAST_CHART_ROWS - 2) {
        drift_draw(room, box);
    }
}

const Picture PART_PICTURE = {NULL, draw, draw_result};
