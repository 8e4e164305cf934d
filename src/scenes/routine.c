// A routine between its rounds, and after them.
#include "src/draw/part_picture.h"
#include "src/report/routine_report.h"
#include "src/report/wording.h"
#include "src/scenes/scenes.h"

#include <math.h>

void routine_steps_draw(const Scene *scene, Rect rect, size_t first, bool as_summary) {
    const Workout *workout = &scene->room->menu.workout;
    const size_t count = workout->routine.steps.count;
    const double size =
        as_summary
            ? fmax(scene->small, floor(fmin(19 * scene->unit, rect.height / (double)count / 2.8)))
            : scene->small;
    const bool has_room = rect.height >= 2.8 * size * (double)(count - first);
    for (size_t i = first; i < count && rect.height >= 1.4 * size; i++) {
        const RoutineStep *step = &workout->routine.steps.items[i];
        const Phrase below = as_summary ? phrase_next_time(workout, i) : phrase("%s", step->about);
        Rect row = cut_top(&rect, 1.55 * size);
        if (rect.height < 1.4 * size && i + 1 < count) {
            pen_fit_line(scene->pen, row, (Type){size, TINT_FAINT},
                         phrase("and %zu more", count - i).text);
            return;
        }
        const Rect title = cut_left(&row, fmin((as_summary ? 0.36 : 0.5) * row.width, 18 * size));
        pen_fit_line(scene->pen, title, (Type){size, TINT_INK, .bold = true},
                     phrase("%zu. %s ", i + 1, step->title).text);
        pen_fit_line(
            scene->pen, row, (Type){size, as_summary ? TINT_INK : TINT_FAINT},
            (as_summary ? phrase_step_record(&workout->records[i]) : phrase_goal(&step->goal))
                .text);
        if (*below.text && has_room) {
            Rect under = cut_top(&rect, 1.25 * size);
            cut_left(&under, as_summary ? title.width : 1.2 * size);
            pen_fit_line(scene->pen, under, (Type){0.9 * size, TINT_FAINT}, below.text);
        }
    }
}

static void draw_last_round(const Scene *scene, Rect rect) {
    const Shown *shown = &scene->room->shown;
    Summary summary;
    summarise(&summary, shown->take, shown->result);
    scene->pen->box(scene->pen, rect, 8 * scene->unit, FILL(TINT_PANEL));
    rect = inset(rect, 7 * scene->unit);
    pen_fit_line(scene->pen, cut_left(&rect, 0.18 * rect.width),
                 (Type){rect.height, TINT_INK, ALIGN_CENTRE, true},
                 phrase("%d", shown->result->assessment.score).text);
    cut_left(&rect, 12 * scene->unit);
    pen_fit_line(
        scene->pen, cut_top(&rect, 0.42 * rect.height),
        (Type){26 * scene->unit, TINT_INK, .bold = true},
        phrase("%s%s", summary.verdict.text, shown->take->stopped ? " (cut short)" : "").text);
    pen_fit_paragraph(scene->pen, rect, (Type){18 * scene->unit, TINT_INK}, summary.advice.text);
}

void rest_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const Workout *workout = &room->menu.workout;
    const RoutineStep *step = &workout->routine.steps.items[workout->step];
    const StepRecord *record = &workout->records[workout->step];
    const Exercise exercise = menu_exercise(&room->menu);
    pen_fit_line(scene->pen, cut_top(&rect, 1.7 * scene->small), (Type){scene->small, TINT_FAINT},
                 room_heading(room).text);
    scene_notices(scene, &rect, NULL);
    if (room->shown.take) {
        draw_last_round(scene, cut_top(&rect, 0.27 * rect.height));
        cut_top(&rect, 6 * scene->unit);
    }
    Rect top = cut_top(&rect, 92 * scene->unit);
    pen_fit_line(scene->pen, inset(cut_left(&top, 0.2 * top.width), 4 * scene->unit),
                 (Type){top.height, TINT_GOOD, ALIGN_CENTRE, true},
                 room->routine_state == ROUTINE_PAUSED
                     ? "Paused"
                     : phrase("%.0f", ceil(room_rest_left_s(room))).text);
    pen_fit_line(scene->pen, cut_top(&top, 0.48 * top.height),
                 (Type){34 * scene->unit, TINT_INK, .bold = true},
                 phrase("%s: %s", record->seconds > 0 ? "Again" : "Next", step->title).text);
    pen_fit_line(scene->pen, cut_top(&top, 0.5 * top.height), (Type){17 * scene->unit, TINT_INK},
                 phrase("%.4g BPM, %s%s", exercise.bpm, phrase_goal(&step->goal).text,
                        record->rounds ? phrase("; best so far %d", record->best_score).text : "")
                     .text);
    pen_fit_line(scene->pen, top, (Type){17 * scene->unit, TINT_FAINT},
                 *step->about ? step->about : exercise.about);
    cut_top(&rect, 6 * scene->unit);
    if (exercise.plan.part) {
        const PartView view = part_view_of_plan(&exercise.plan);
        part_draw(scene->pen, cut_left(&rect, 0.58 * rect.width), &view, 4,
                  room->settings.in_lanes);
        cut_left(&rect, 14 * scene->unit);
    }
    routine_steps_draw(scene, rect, workout->step + 1, false);
}

void summary_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    pen_fit_line(scene->pen, cut_top(&rect, 1.5 * scene->small), (Type){scene->small, TINT_FAINT},
                 room_heading(room).text);
    pen_fit_line(scene->pen, cut_top(&rect, 52 * scene->unit),
                 (Type){32 * scene->unit, TINT_INK, .bold = true},
                 phrase_workout_summary(&room->menu.workout).text);
    scene_notices(scene, &rect, NULL);
    if (*room->summary_page.text) {
        pen_fit_line(scene->pen, cut_bottom(&rect, 1.5 * scene->small),
                     (Type){scene->small, TINT_FAINT},
                     phrase("As a page: %s", room->summary_page.text).text);
    }
    routine_steps_draw(scene, rect, 0, true);
}
