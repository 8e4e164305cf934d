// What is up, before it is played.
#include "src/draw/gauges.h"
#include "src/draw/part_picture.h"
#include "src/report/wording.h"
#include "src/scenes/scenes.h"

#include <math.h>
#include <string.h>

enum { PREVIEW_BARS = 4 };

// The clicks of a block's first bar.
static void draw_clicks(Pen *pen, Rect rect, const DrillBlock *block, int32_t bar_beats) {
    const int32_t beats = (int32_t)fmax(bar_beats, block->pattern.length);
    const double pitch = fmin(rect.width / (beats + 1), 1.2 * rect.height);
    for (int32_t beat = 0; beat < beats; beat++) {
        const PatternBeat steps = block->pattern.length
                                      ? block->pattern.beats[beat % block->pattern.length]
                                      : (PatternBeat){1, {beat ? CLICK_BEAT : CLICK_ACCENT}};
        for (int step = 0; step < steps.steps; step++) {
            const Point at = {centre_of(rect).x +
                                  (beat + step_position(step, steps.steps, block->grid.swing) -
                                   (beats - 0.5) / 2) *
                                      pitch,
                              centre_of(rect).y};
            pen_disc(pen, at, pitch * (0.05 + 0.06 * fmin(steps.sounds[step], CLICK_ACCENT)),
                     FILL(steps.sounds[step] == CLICK_NONE ? TINT_FAINT : TINT_GOOD));
        }
    }
}

static void draw_blocks(const Scene *scene, Rect rect, const Exercise *exercise) {
    const Drill *drill = &exercise->drill;
    double weights = 0;
    for (size_t i = 0; i < drill->block_count; i++) {
        weights += sqrt(drill->blocks[i].bars);
    }
    rect = cut_top(&rect, 110 * scene->unit);
    const double width = rect.width;
    for (const DrillBlock *block = drill->blocks; block < drill->blocks + drill->block_count;
         block++) {
        Rect box = inset(cut_left(&rect, width * sqrt(block->bars) / weights), 2);
        const bool clicks = block->kind == SECTION_CLICK;
        if (block->bars == 0) {
            continue;
        }
        scene->pen->box(scene->pen, box, 8, clicks ? WASH(TINT_GOOD, 0.16) : LINE(TINT_RULE, 2));
        box = inset(box, 4);
        pen_fit_line(scene->pen, cut_bottom(&box, 0.4 * box.height),
                     (Type){scene->small, TINT_INK, ALIGN_CENTRE},
                     phrase_count(block->bars, "bar").text);
        if (clicks && !drill->blocks[0].grid.every_step) {
            draw_clicks(scene->pen, box, block,
                        block->metre.beats ? block->metre.beats : exercise->metre.beats);
        } else {
            pen_fit_line(scene->pen, box,
                         (Type){1.3 * scene->small, TINT_FAINT, ALIGN_CENTRE, true},
                         clicks                        ? SUBDIVISION_NAMES[block->grid.subdivision]
                         : block->kind == SECTION_REST ? "rest"
                                                       : "silence");
        }
    }
}

static void draw_round(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const Exercise exercise = menu_exercise(&room->menu);
    const GameScenes *game = game_scenes(exercise.kind);
    Lines lines = {0};
    scene_paragraph(scene, &rect, (Type){round(1.1 * scene->small), TINT_INK},
                    strcmp(exercise.about, room->menu.entry.title) == 0 ? "" : exercise.about,
                    0.25 * rect.height);
    menu_brief(&room->menu, &exercise, &lines);
    Rect facts = cut_bottom(&rect, (double)lines.count * 1.55 * scene->small);
    scene_lines(scene, &facts, &lines);
    cut_bottom(&rect, 4);
    if (game) {
        game->explain(scene, rect);
    } else if (exercise.plan.part) {
        const PartView view = part_view_of_plan(&exercise.plan);
        part_draw(scene->pen, cut_top(&rect, 330 * scene->unit), &view, PREVIEW_BARS,
                  room->settings.in_lanes);
    } else if (exercise.song.song && exercise.song.song->peaks.count) {
        waveform_draw(scene->pen, cut_top(&rect, 130 * scene->unit), &exercise.song, NAN);
    } else if (!exercise.song.song) {
        draw_blocks(scene, rect, &exercise);
    }
}

void preview_scene(const Scene *scene, Rect rect) {
    const Room *room = scene->room;
    const Menu *menu = &room->menu;
    Lines doubts = {0};
    if (menu->shelves.listed.count == 0) {
        scene_paragraph(scene, &rect, (Type){scene->small, TINT_FAINT},
                        menu->shelves.shelf == SHELF_HISTORY
                            ? "Your progress, and your takes to look at and listen to."
                        : *menu->shelves.search ? "Nothing has those words."
                                                : "",
                        rect.height);
        return;
    }
    Rect top = cut_top(&rect, 28 * scene->unit);
    if (!menu->entry.routine && menu_has_field(menu, FIELD_TEMPO)) {
        const Exercise exercise = menu_exercise(menu);
        pen_fit_line(scene->pen, cut_right(&top, 0.34 * top.width),
                     (Type){18 * scene->unit, TINT_GOOD, ALIGN_RIGHT, true},
                     phrase("%s%.4g BPM", exercise.daily ? "Daily, " : "", exercise.bpm).text);
    }
    pen_fit_line(scene->pen, top, (Type){22 * scene->unit, TINT_INK, .bold = true},
                 menu->entry.routine && !menu->on_shelves ? room_heading(room).text
                                                          : menu->entry.title);
    if (*menu->broken.text) {
        lines_add(&doubts, "", menu->broken);
    }
    lines_of_song(&doubts, &menu->base.song);
    scene_notices(scene, &rect, &doubts);
    if (*menu->broken.text) {
        return;
    }
    if (menu->entry.routine) {
        scene_paragraph(scene, &rect, (Type){round(1.1 * scene->small), TINT_INK},
                        menu->workout.routine.about, 0.25 * rect.height);
        routine_steps_draw(scene, rect, menu->workout.step, false);
    } else {
        draw_round(scene, rect);
    }
}
