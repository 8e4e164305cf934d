#include "src/tui/screens.h"

enum { LEAST_ROWS = 16, LEAST_COLUMNS = 50, WIDEST = 170 };

typedef struct {
    Action action;
    const char *key, *word;
} Control;

// Each control is a column: its key above, and its pad or footswitch below.
static void draw_controls(const Room *room, Box box, const Control *controls, size_t count,
                          const char *more) {
    const bool has_pads = room->now && wiring_device_count(&room->now->wiring) > 0;
    int column = 0;
    for (size_t i = 0; i < count; i++) {
        const Trigger trigger = room->settings.bindings.of[controls[i].action];
        const PadName name = trigger_name(trigger);
        const Phrase key = phrase(" %s ", controls[i].key);
        const Phrase pad = phrase("%s%s", name.text, trigger.kind == TRIGGER_PAD ? " twice" : "");
        int end = paint_text(box, 0, paint_inverse(box, 0, column, key.text) + 1, INK_STRONG,
                             controls[i].word);
        if (has_pads && trigger.kind != TRIGGER_NONE) {
            const int pad_end = paint_text(box, 1, column, INK_PLAIN, pad.text);
            end = pad_end > end ? pad_end : end;
        }
        column = end + 3;
    }
    paint_right(box, 0, INK_FAINT, more);
}

static void draw_footer(const Room *room, Box box) {
    const bool again = room->view == VIEW_RESULT;
    const Control idle[] = {{ACTION_START, "Enter", again ? "again" : "start"},
                            {ACTION_NEXT, "n", "next"},
                            {ACTION_FASTER, "+", "faster"},
                            {ACTION_SLOWER, "-", "slower"},
                            {ACTION_EXPORT, "e", "export"}};
    if (room->view == VIEW_PLAY) {
        draw_controls(room, box, &(Control){ACTION_STOP, "Esc", "stop"}, 1,
                      room->played.kind->keys_help ? room->played.kind->keys_help : "");
    } else if (room->view == VIEW_HOME || again) {
        draw_controls(room, box, idle, COUNT_OF(idle) - !again,
                      again ? "? keys" : "? keys   q quit");
    } else if (room->view == VIEW_LOST) {
        draw_controls(room, box, &(Control){ACTION_START, "Enter", "reconnect"}, 1, "q quit");
    }
}

static void draw_title(const Room *room, Box box) {
    const int end = paint_inverse(box, 0, 0, " TEMPO LOCK ");
    const Exercise exercise = menu_exercise(&room->menu);
    const Phrase round = room->view == VIEW_PLAY || room->view == VIEW_RESULT
                             ? phrase_take(&room->now->round.take)
                             : phrase_exercise(&exercise);
    const int title_end = paint_text(box, 0, end + 2, INK_PLAIN, round.text);
    if (room->view == VIEW_RESULT && !room->played.kind->is_game) {
        const char *hint = room->played.plan.part ? (room->shows_steps ? "w worst bars   Tab notes"
                                                                       : "w worst bars   Tab hands")
                           : room->shows_steps    ? "Tab chart"
                                                  : "Tab steps";
        paint_right(box, title_end + text_columns(hint) < box.columns ? 0 : 1, INK_FAINT, hint);
    }
}

static void lost_draw(const Room *room, Box box) {
    box_cut_top(&box, box.rows / 3);
    paint_text(box_cut_top(&box, 2), 0, 0, INK_STRONG, "The sound has stopped.");
    paint_paragraph(&box, INK_PLAIN, room->lost.text);
}

const Picture *picture_of(const Exercise *exercise) {
    static const Picture *const PICTURES[] = {&DRILL_PICTURE, &TUNNEL_PICTURE, &SALVO_PICTURE};
    size_t i = COUNT_OF_POINTERS(PICTURES) - 1;
    while (i > 0 && PICTURES[i]->kind != exercise->kind) {
        i--;
    }
    return exercise->plan.part ? &PART_PICTURE : PICTURES[i];
}

static void play_draw(const Room *room, Box box) {
    picture_of(&room->played)->play(room, box);
}

void screens_draw(const Room *room) {
    static void (*const VIEWS[])(const Room *, Box) = {
        [VIEW_HOME] = home_draw, [VIEW_PLAY] = play_draw,   [VIEW_RESULT] = result_draw,
        [VIEW_HELP] = help_draw, [VIEW_LEARN] = learn_draw, [VIEW_LOST] = lost_draw,
    };
    Box box = paint_begin();
    if (box.rows < LEAST_ROWS || box.columns < LEAST_COLUMNS) {
        paint_paragraph(
            &box, INK_PLAIN,
            "Tempo Lock needs a larger window: 80 by 24 is enough. Its keys still work.");
    } else {
        const int margin = box.columns > WIDEST ? (box.columns - WIDEST) / 2 : 1;
        box = (Box){0, margin, box.rows, box.columns - 2 * margin};
        draw_title(room, box);
        box_cut_top(&box, 1);
        draw_footer(room, box_cut_bottom(&box, 2));
        VIEWS[room->view](room, box);
    }
    paint_end();
}
