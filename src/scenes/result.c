// A take, judged. The verdict and the advice are large enough for the stool.
#include "engine/base/maths.h"
#include "src/draw/part_picture.h"
#include "src/draw/signs.h"
#include "src/draw/take_charts.h"
#include "src/report/breakdown_wording.h"
#include "src/report/wording.h"
#include "src/scenes/scenes.h"

static void draw_headline(const Scene *scene, Rect rect, const Summary *summary) {
    const Shown *shown = &scene->room->shown;
    const int32_t score = shown->result->assessment.score;
    const Phrase standing = phrase_standing(&shown->standing);
    Rect left = cut_left(&rect, 0.25 * rect.width);
    cut_right(&left, 14 * scene->unit);
    pen_fit_line(scene->pen, cut_bottom(&left, 1.3 * scene->small),
                 (Type){scene->small, shown->standing.is_best ? TINT_GOOD : TINT_FAINT,
                        ALIGN_CENTRE, shown->standing.is_best},
                 standing.text);
    pen_fit_line(scene->pen, cut_bottom(&left, 1.3 * scene->small),
                 (Type){scene->small, TINT_FAINT, ALIGN_CENTRE},
                 phrase("%s score%s", result_scoring(shown->result, shown->take),
                        shown->take->complete ? "" : ", cut short")
                     .text);
    pen_fit_line(
        scene->pen, left,
        (Type){left.height,
               !shown->take->kind->is_game && score >= LOCKED_IN_SCORE ? TINT_GOOD : TINT_INK,
               ALIGN_CENTRE, true},
        phrase("%d", score).text);
    pen_fit_line(scene->pen, cut_top(&rect, 0.4 * rect.height),
                 (Type){40 * scene->unit, TINT_INK, .bold = true}, summary->verdict.text);
    pen_fit_paragraph(scene->pen, rect, (Type){22 * scene->unit, TINT_INK}, summary->advice.text);
}

static void draw_caption(const Scene *scene, Rect *rect, const char *text) {
    scene_paragraph(scene, rect, (Type){scene->small, TINT_FAINT}, text, 2.6 * scene->small);
}

// From the bars with the first mistake, or those that are being heard.
static void draw_marked_part(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    PartView view = room_result_view(room);
    const int32_t bar_beats = view.plan->part->metre.beats;
    const double beat = isnan(view.cursor_beat) ? (double)first_mistake_beat(view.marks)
                                                : clamp(view.cursor_beat, 0, view.end_beat - 1);
    const int32_t bars = (int32_t)clamp(round(rect.width / rect.height / 2.4), 1, 2) *
                         (scene->unit > 1.8 || view.plan->part->keys ? 2 : 1);
    view.from_beat = (int32_t)beat / (bars * bar_beats) * bars * bar_beats;
    view.end_beat = (int32_t)fmin(view.end_beat, view.from_beat + bars * bar_beats);
    marks_legend_draw(scene->pen, cut_bottom(&rect, 1.5 * scene->small));
    part_draw(scene->pen, rect, &view, bars, room->settings.in_lanes);
}

static void draw_overview(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const Assessment *assessment = &room->shown.result->assessment;
    const bool has_tempos = assessment->part.plan.part && !isnan(assessment->part.free_bpm);
    const bool has_chart = has_tempos || assessment_has_chart(assessment);
    if (assessment->part.plan.part && assessment->part.notes.count) {
        draw_marked_part(scene, cut_top(&rect, (has_chart ? 0.58 : 1) * rect.height));
    } else if (has_chart && !room->played.kind->is_game) {
        draw_caption(scene, &rect, phrase_drift_caption(assessment).text);
    }
    if (has_tempos) {
        bar_tempos_draw(scene->pen, rect, 0.85 * scene->small, &assessment->part.bar_bpm);
    } else if (has_chart) {
        drift_curve_draw(scene->pen, rect, round(0.85 * scene->small), &room->shown.take->schedule,
                         &assessment->drift_ms,
                         room->now->replaying ? room->now->replay_beat : NAN);
    }
}

static void draw_details(const Scene *scene, Rect rect) {
    const Breakdown *breakdown = assessment_breakdown(&scene->room->shown.result->assessment);
    if (breakdown->placings.count == 0) {
        draw_caption(scene, &rect, "No steps could be told apart.");
        return;
    }
    Rect upper = cut_top(&rect, 0.47 * rect.height);
    draw_caption(scene, &upper, "Each step of the bar, and its spread.");
    bar_steps_draw(scene->pen, upper, round(0.85 * scene->small), breakdown);
    draw_caption(scene, &rect,
                 "Each hit: above its line with the click, and below it in the silence.");
    pad_scatter_draw(scene->pen, rect, round(0.85 * scene->small), breakdown);
}

void result_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const Shown *shown = &room->shown;
    const GameScenes *game = game_scenes(shown->take->kind);
    const bool detailed = room->shows_steps && !game;
    Summary summary;
    Lines lines = {0};
    summarise(&summary, shown->take, shown->result);
    lines_of_notes(&lines, shown->take, shown->result);
    pen_fit_line(scene->pen, cut_top(&rect, 1.4 * scene->small), (Type){scene->small, TINT_FAINT},
                 room_heading(room).text);
    draw_headline(scene, cut_top(&rect, 0.34 * rect.height), &summary);
    scene_notices(scene, &rect, &lines);
    cut_top(&rect, 6 * scene->unit);

    Rect side = cut_right(&rect, fmin(0.36 * rect.width, 25 * scene->small));
    cut_right(&rect, 10 * scene->unit);
    lines = detailed ? summary.details : summary.figures;
    if (detailed) {
        lines_of_conditions(&lines, shown->take, shown->result);
    }
    if (game && !shown->stored) {
        menu_brief(&room->menu, &room->played, &lines);
    }
    scene_lines(scene, &side, &lines);
    (game && game->result ? game->result : detailed ? draw_details : draw_overview)(scene, rect);
}
