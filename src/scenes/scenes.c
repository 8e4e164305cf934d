#include "src/scenes/scenes.h"

#include "src/report/routine_report.h"
#include "src/report/wording.h"

#include <math.h>

Scene scene_in(Pen *pen, Rect *rect, const Room *room) {
    const double unit = fmax(0.9, fmin(rect->width / 800, rect->height / 380));
    *rect = inset(*rect, round(11 * unit));
    return (Scene){pen, room, unit, round(13 * pow(unit, 0.65))};
}

void scene_paragraph(const Scene *scene, Rect *rect, Type type, const char *text,
                     double most_height) {
    if (*text) {
        cut_top(rect, pen_fit_paragraph(
                          scene->pen,
                          (Rect){rect->x, rect->y, rect->width, fmin(most_height, rect->height)},
                          type, text) +
                          0.4 * type.size);
    }
}

void scene_lines(const Scene *scene, Rect *rect, const Lines *lines) {
    const Type label = {scene->small, TINT_FAINT};
    double label_width = 0;
    for (size_t i = 0; i < lines->count; i++) {
        label_width =
            fmax(label_width,
                 scene->pen->measure(scene->pen, label, lines->items[i].label, 0).x + scene->small);
    }
    for (size_t i = 0; i < lines->count && rect->height > scene->small; i++) {
        Rect row = *rect;
        pen_fit_paragraph(scene->pen, cut_left(&row, label_width), label, lines->items[i].label);
        cut_top(rect, pen_fit_paragraph(scene->pen, row, (Type){scene->small, TINT_INK},
                                        lines->items[i].text) +
                          0.3 * scene->small);
    }
}

static void put_below(const Scene *scene, Rect *rect, const char *text) {
    const Type type = {scene->small, TINT_BEHIND};
    if (*text) {
        const double height =
            fmin(0.3 * rect->height, scene->pen->measure(scene->pen, type, text, rect->width).y);
        pen_fit_paragraph(scene->pen, cut_bottom(rect, height), type, text);
        cut_bottom(rect, 0.3 * scene->small);
    }
}

void scene_notices(const Scene *scene, Rect *rect, const Lines *more) {
    for (int i = NOTICES; i-- > 0;) {
        put_below(scene, rect, scene->room->notices[i].text);
    }
    for (size_t i = more ? more->count : 0; i-- > 0;) {
        put_below(scene, rect, more->items[i].text);
    }
}

const GameScenes *game_scenes(const ExerciseKind *kind) {
    return kind == TUNNEL_SCENES.kind  ? &TUNNEL_SCENES
           : kind == SALVO_SCENES.kind ? &SALVO_SCENES
                                       : NULL;
}

static void lost_scene(const Scene *scene, Rect rect) {
    cut_top(&rect, rect.height / 4);
    scene_paragraph(scene, &rect, (Type){36 * scene->unit, TINT_INK, .bold = true},
                    "There is no sound", rect.height / 3);
    scene_paragraph(scene, &rect, (Type){19 * scene->unit, TINT_INK}, scene->room->lost.text,
                    rect.height);
}

static void prepare_scene(const Scene *scene, Rect rect) {
    cut_top(&rect, rect.height / 3);
    pen_fit_line(scene->pen, cut_top(&rect, 50 * scene->unit),
                 (Type){28 * scene->unit, TINT_INK, ALIGN_CENTRE},
                 phrase("Reading %s", scene->room->preparation.song->title).text);
    Rect bar = {rect.x + rect.width / 4, rect.y, rect.width / 2, 10 * scene->unit};
    scene->pen->box(scene->pen, bar, bar.height, FILL(TINT_RULE));
    bar.width *= fmin(1, scene->room->preparation.share);
    scene->pen->box(scene->pen, bar, bar.height, FILL(TINT_GOOD));
}

static void help_scene(const Scene *scene, Rect rect) {
    Lines lines = {0};
    for (size_t i = 0; i < KEY_HELP_LINES; i++) {
        lines_add(&lines, KEY_HELP[i][0], phrase("%s", KEY_HELP[i][1]));
    }
    lines_add(&lines, "F1 F2 F3 F11", phrase("library, progress, kit; full screen"));
    lines_add(&lines, "Tab Ctrl+V", phrase("on to the next button; paste a Groove Scribe link"));
    lines_add(&lines, "From the kit",
              phrase("pause, hit the pad (or the note) twice, and pause again"));
    scene_lines(scene, &rect, &lines);
}

void scene_draw(Pen *pen, Rect rect, const Room *room) {
    static void (*const SCENES[VIEW_COUNT])(const Scene *, Rect) = {
        [VIEW_HOME] = preview_scene,    [VIEW_EDIT] = preview_scene,
        [VIEW_PLAY] = play_scene,       [VIEW_RESULT] = result_scene,
        [VIEW_REST] = rest_scene,       [VIEW_SUMMARY] = summary_scene,
        [VIEW_KIT] = kit_scene,         [VIEW_SOUNDS] = sounds_scene,
        [VIEW_MAP] = map_scene,         [VIEW_CALIBRATE] = calibrate_scene,
        [VIEW_LEARN] = learn_scene,     [VIEW_GRID] = grid_scene,
        [VIEW_PREPARE] = prepare_scene, [VIEW_HELP] = help_scene,
        [VIEW_LOST] = lost_scene};
    const Scene scene = scene_in(pen, &rect, room);
    if (SCENES[room->view]) {
        SCENES[room->view](&scene, rect);
    }
}

static Phrase words_of_play(const Room *room) {
    const Section *section = room_section(room);
    return room->tapping ? phrase("Tap once a beat")
           : room->played.kind->is_game
               ? room_heading(room)
               : phrase("%s. %s",
                        section->kind == SECTION_CLICK && !room_is_still(room)
                            ? "Playing"
                            : room_instruction(room).text,
                        room_heading(room).text);
}

Phrase scene_words(const Room *room) {
    Summary summary;
    switch (room->view) {
    case VIEW_PLAY:
        return words_of_play(room);
    case VIEW_RESULT:
        summarise(&summary, room->shown.take, room->shown.result);
        return phrase("%d, %s %s", room->shown.result->assessment.score, summary.verdict.text,
                      summary.advice.text);
    case VIEW_REST:
        return phrase("%s%s", room->routine_state == ROUTINE_PAUSED ? "Paused. " : "",
                      room_heading(room).text);
    case VIEW_SUMMARY:
        return phrase_workout_summary(&room->menu.workout);
    case VIEW_MAP:
        return phrase("Play the %s", ZONES[room->mapping.zone].prompt);
    case VIEW_LEARN:
        return phrase("Hit the pad, or press the footswitch, for: %s",
                      ACTION_NAMES[room->learning]);
    case VIEW_GRID:
        return phrase_draft_cursor(&room->draft);
    case VIEW_LOST:
        return phrase("No sound: %s", room->lost.text);
    default:
        return room_heading(room);
    }
}
