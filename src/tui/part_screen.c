// A part as a grid: before it is played, as it is, and afterwards. In a gap nothing here moves.
#include "engine/base/maths.h"
#include "src/report/sheet.h"
#include "src/tui/screens.h"

enum { LEAST_CHART_ROWS = 6 };

// What a stretch of the round shows.
typedef struct {
    const PartPlan *plan;
    int32_t from_beat, end_beat;
    const PartJudgement *marks; // NULL for none
    double marked_beat;
    double cursor_beat; // NaN for none
} Stretch;

static void draw_line(const SheetLine *line, Box box) {
    static const Ink INKS[MARK_KINDS] = {INK_FAINT, INK_STRONG, INK_PLAIN, INK_AHEAD, INK_BEHIND};
    for (int32_t row = 0; row < line->rows; row++) {
        for (int32_t column = 0; line->text[row][column]; column++) {
            const char letter[] = {line->text[row][column], '\0'};
            const Mark mark = line->marks[row][column];
            if (mark >= MARK_WRONG) {
                paint_inverse(box, row, column, letter);
            } else {
                paint_text(box, row, column, INKS[mark], letter);
            }
        }
    }
}

// As many lines as there is room for, and the first even if there is not. Takes the rows it used.
static void draw_stretch(const Stretch *stretch, Box *box, int32_t most_rows) {
    SheetStyle style = sheet_style(stretch->plan, box->columns, true);
    const int32_t rows = 1 + sheet_rows(&style, stretch->marks != NULL);
    // Seeing all of the part matters more than room between its notes.
    if (style.line_beats * (most_rows > rows ? most_rows / rows : 1) <
        stretch->plan->bars * stretch->plan->part->metre.beats) {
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
    draw_stretch(&(Stretch){plan, 0, plan->bars * plan->part->metre.beats, NULL, 0, NAN}, box,
                 box->rows / 2);
}

static Phrase instruction(const Room *room, const Section *section) {
    const double beat = room->now->round.heard_beat;
    const Phrase bars = phrase_count(ceil((double)section->beats / section->metre.beats), "bar");
    if (room->played.plan.free_bars) {
        return phrase("Play at any tempo. It ends when you stop.");
    }
    switch (section->kind) {
    case SECTION_COUNT_IN:
        return phrase("Count-in  %d",
                      section_beat_in_bar(section, (int64_t)floor(beat + 1e-6)) + 1);
    case SECTION_SILENT:
        return phrase("K E E P   G O I N G   for %s", bars.text);
    case SECTION_REST:
        return phrase("R E S T   for %s, and come back on the one", bars.text);
    case SECTION_RETURN:
        return phrase("The click is back");
    default:
        return phrase("Play with the click, at %.4g BPM",
                      section_bpm_at(section, section->mute_pct + section->end_mute_pct > 0
                                                  ? section->start_beat
                                                  : (int32_t)beat));
    }
}

static void draw(const Room *room, Box box) {
    const RoundCopy *round = &room->now->round;
    const PartPlan *plan = &room->played.plan;
    const Section *section = room_section(room);
    // Where any click may be missing, a cursor or a mark would stand in for it.
    const bool still = !plan->free_bars &&
                       (section_is_gap(section) || section->mute_pct + section->end_mute_pct > 0);
    const int32_t end_beat = plan->free_bars ? plan->free_bars * plan->part->metre.beats
                                             : schedule_scored_end_beat(&round->take.schedule);
    const double beat = plan->free_bars ? room->marked_beat : round->heard_beat;
    box_cut_top(&box, 1);
    paint_centred(box_cut_top(&box, 2), 0, INK_STRONG, instruction(room, section).text);
    if (section_is_gap(section)) {
        paint_run(box_cut_bottom(&box, 2), 0, 0, box.columns, INK_FAINT, GLYPH_SHADE);
    } else if (!still) {
        paint_centred(box_cut_bottom(&box, 1), 0, INK_BEHIND, room->notices[0].text);
        paint_text(box_cut_bottom(&box, 1), 0, 0, INK_FAINT, SHEET_LEGEND);
    }
    const Stretch moving = {plan,
                            (int32_t)fmin(beat, end_beat - 1),
                            end_beat,
                            &room->marks,
                            room->marked_beat,
                            section->pattern.length ? NAN : beat};
    draw_stretch(
        still ? &(Stretch){plan, section->start_beat, section_end_beat(section), NULL, 0, NAN}
              : &moving,
        &box, box.rows);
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

static int32_t first_mistake_beat(const PartJudgement *judgement) {
    double beat = judgement->extras.count ? judgement->extras.items[0].beat : INFINITY;
    for (size_t i = 0; i < judgement->notes.count; i++) {
        const JudgedNote *note = &judgement->notes.items[i];
        beat = note->fate == NOTE_MISSED || note->fate == NOTE_WRONG_PAD ? fmin(beat, note->beat)
                                                                         : beat;
    }
    return isinf(beat) ? 0 : (int32_t)fmin(beat, sheet_end_beat(judgement) - 1);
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
        const double heard =
            room->now->replaying && !judgement->plan.free_bars ? room->now->replay_beat : NAN;
        draw_stretch(&(Stretch){&judgement->plan,
                                isnan(heard)
                                    ? first_mistake_beat(judgement)
                                    : (int32_t)clamp(heard, 0, sheet_end_beat(judgement) - 1),
                                sheet_end_beat(judgement), judgement, INFINITY, heard},
                     &box, box.rows - 1 - (box.rows > 20 ? 10 : 0));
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
