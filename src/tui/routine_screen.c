// A routine: before it, between its rounds, and after it.
#include "src/report/routine_report.h"
#include "src/report/wording.h"
#include "src/tui/digits.h"
#include "src/tui/screens.h"

#include <math.h>
#include <string.h>

enum { TITLE_COLUMNS = 22 };

// From `first` on, as far as there is room. The last row then says how many more there are.
static void draw_steps(const Workout *workout, size_t first, bool summary, Box *box) {
    const size_t count = workout->routine.steps.count;
    const bool has_room = (size_t)box->rows >= 2 * (count - first);
    for (size_t i = first; i < count; i++) {
        const RoutineStep *step = &workout->routine.steps.items[i];
        const Phrase below = summary ? phrase_next_time(workout, i) : phrase("%s", step->about);
        Box row = box_cut_top(box, 1);
        if (box->rows == 0 && i + 1 < count) {
            paint_text(row, 0, 0, INK_FAINT, phrase("and %zu more", count - i).text);
            return;
        }
        paint_text(box_cut_left(&row, TITLE_COLUMNS), 0, 0, INK_PLAIN,
                   phrase("%zu. %s", i + 1, step->title).text);
        paint_text(
            row, 0, 1, summary ? INK_PLAIN : INK_FAINT,
            (summary ? phrase_step_record(&workout->records[i]) : phrase_goal(&step->goal)).text);
        if (*below.text && has_room) {
            paint_text(box_cut_top(box, 1), 0, summary ? TITLE_COLUMNS + 1 : 3, INK_FAINT,
                       below.text);
        }
    }
}

void routine_preview_draw(const Workout *workout, Box *box) {
    paint_paragraph(box, INK_STRONG, workout->routine.about);
    draw_steps(workout, workout->step, false, box);
    box_cut_top(box, 1);
}

static void draw_last_round(const Shown *shown, Box *box) {
    Summary summary;
    summarise(&summary, shown->take, shown->result);
    const Phrase verdict =
        phrase(" %d  %s ", shown->result->assessment.score, summary.verdict.text);
    const Box row = box_cut_top(box, 1);
    paint_text(
        row, 0, paint_inverse(row, 0, 0, verdict.text) + 2, INK_FAINT,
        phrase("%s%s", phrase_take(shown->take).text, shown->take->stopped ? ", cut short" : "")
            .text);
    paint_paragraph(box, INK_STRONG, summary.advice.text);
    box_cut_top(box, 1);
}

void rest_draw(const Room *room, Box box) {
    const Workout *workout = &room->menu.workout;
    const RoutineStep *step = &workout->routine.steps.items[workout->step];
    const StepRecord *record = &workout->records[workout->step];
    const Exercise exercise = menu_exercise(&room->menu);
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    if (room->shown.take) {
        draw_last_round(&room->shown, &box);
    }
    paint_paragraph(&box, INK_BEHIND, room->notices[0].text);
    Box top = box_cut_top(&box, DIGIT_ROWS + 1);
    const Phrase seconds = phrase("%.0f", ceil(room_rest_left_s(room)));
    const Box clock =
        box_cut_left(&top, digits_columns(strlen(seconds.text) > 2 ? seconds.text : "00", 1) + 4);
    if (room->routine_state == ROUTINE_PAUSED) {
        paint_inverse(clock, 2, 0, " P A U S E D ");
    } else {
        digits_paint(clock, 0, 0, 1, INK_PLAIN, seconds.text);
    }
    paint_paragraph(&top, INK_STRONG,
                    phrase("%s: %s", record->seconds > 0 ? "Again" : "Next", step->title).text);
    paint_paragraph(&top, INK_PLAIN, phrase_exercise(&exercise).text);
    paint_paragraph(
        &top, INK_PLAIN,
        phrase("%s%s", phrase_goal(&step->goal).text,
               record->rounds ? phrase("; best so far %d", record->best_score).text : "")
            .text);
    paint_paragraph(&top, INK_FAINT, *step->about ? step->about : exercise.about);
    if (exercise.plan.part) {
        part_preview_draw(&exercise.plan, &box);
        box_cut_top(&box, 1);
    }
    draw_steps(workout, workout->step + 1, false, &box);
}

void summary_draw(const Room *room, Box box) {
    const Workout *workout = &room->menu.workout;
    const Phrase page = *room->summary_page.text ? phrase("As a page: %s", room->summary_page.text)
                                                 : room->notices[0];
    box_cut_top(&box, 1);
    paint_inverse(box_cut_top(&box, 2), 0, 0,
                  phrase(" %s ", phrase_workout_summary(workout).text).text);
    Box below = box_cut_bottom(&box, paragraph_rows(box.columns, page.text) + 1);
    paint_paragraph(&below, INK_FAINT, page.text);
    draw_steps(workout, 0, true, &box);
}
