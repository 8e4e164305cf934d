#include "src/tui/screens.h"

#include "src/report/routine_report.h"

enum { LEAST_ROWS = 16, LEAST_COLUMNS = 50, WIDEST = 170 };

// Each control is a column: its key above, and its pad or footswitch below. Returns their width.
static int draw_controls(const Room *room, Box box, bool in_full) {
    Control controls[ACTION_COUNT];
    const size_t count = room_controls(room, controls);
    int column = 0;
    for (size_t i = 0; i < count; i++) {
        bool twice = false;
        const Phrase name = room_trigger_name(room, (Action)controls[i].action, &twice);
        const Phrase pad =
            phrase("%s%s", name.text, *name.text && twice && (in_full || i == 0) ? " twice" : "");
        const int key_end =
            paint_inverse(box, 0, column, phrase(" %s ", room_key_name(controls[i].action)).text);
        const int word_end =
            paint_text(box, 0, key_end + (in_full || i == 0), INK_STRONG, controls[i].word);
        const int pad_end = paint_text(box, 1, column, INK_PLAIN, pad.text);
        column = (pad_end > word_end ? pad_end : word_end) + (in_full ? 3 : 1);
    }
    return column;
}

static void draw_footer(const Room *room, Box box) {
    draw_controls(room, box, draw_controls(room, (Box){0}, true) - 3 <= box.columns);
    if (room->view == VIEW_PLAY && room->played.kind->keys_help) {
        paint_right(box, 0, INK_FAINT, room->played.kind->keys_help);
    } else if (room->view == VIEW_PLAY && room->routine_state != ROUTINE_OFF) {
        // As the round began: a running clock would be a click to play to.
        const Workout *workout = &room->menu.workout;
        const size_t next = workout->step + 1;
        paint_right(box, 0, INK_FAINT, phrase_workout(workout).text);
        paint_right(box, 1, INK_FAINT,
                    next < workout->routine.steps.count
                        ? phrase("then %s", workout->routine.steps.items[next].title).text
                        : "");
    }
}

static const char *hint_of(const Room *room) {
    if (room->view != VIEW_RESULT || room->played.kind->is_game) {
        return room->view == VIEW_LOST ? "q quit" : room->view == VIEW_RESULT ? "? keys" : "";
    }
    if (room->shown.stored) {
        return "Tab more";
    }
    return room->played.plan.part ? (room->shows_steps ? "w worst bars   Tab notes   ? keys"
                                                       : "w worst bars   Tab hands   ? keys")
           : room->shows_steps    ? "Tab chart   ? keys"
                                  : "Tab steps   ? keys";
}

static void draw_title(const Room *room, Box box) {
    const int end = paint_text(box, 0, paint_inverse(box, 0, 0, " TEMPO LOCK ") + 2, INK_PLAIN,
                               room_heading(room).text);
    paint_right(box, end + text_columns(hint_of(room)) < box.columns ? 0 : 1, INK_FAINT,
                hint_of(room));
}

// The line that is being typed, or the keys that have no pad.
static void draw_prompt(const Room *room, Box box) {
    static const char *const PROMPTS[TYPING_KINDS] = {"",
                                                      "Search:", "Name:", "File, folder or link:"};
    const Song *song = room->menu.base.song.song;
    if (room->typing != TYPING_NONE) {
        box_cut_left(&box, paint_text(box, 0, 0, INK_STRONG, PROMPTS[room->typing]) + 1);
        const int over = text_columns(room->typed) + 1 - box.columns;
        paint_inverse(box, 0, paint_text(box, 0, over > 0 ? -over : 0, INK_PLAIN, room->typed),
                      " ");
    } else if (room->view == VIEW_HOME) {
        paint_right(
            box, 0, INK_FAINT,
            phrase("%s/ search   o open   h history   ? keys   q quit",
                   song && !song->is_midi && !room->menu.entry.routine ? "b tap its beat   " : "")
                .text);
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
    if (room_awaits_host(room)) {
        paint_centred(box, box.rows / 2, INK_STRONG, "Waiting for the DAW to roll");
    } else {
        (room->tapping ? tapping_draw : picture_of(&room->played)->play)(room, box);
    }
}

void screens_draw(const Room *room) {
    static void (*const VIEWS[])(const Room *, Box) = {
        [VIEW_HOME] = home_draw,       [VIEW_PLAY] = play_draw,       [VIEW_RESULT] = result_draw,
        [VIEW_REST] = rest_draw,       [VIEW_SUMMARY] = summary_draw, [VIEW_EDIT] = edit_draw,
        [VIEW_HISTORY] = history_draw, [VIEW_PREPARE] = prepare_draw, [VIEW_HELP] = help_draw,
        [VIEW_LEARN] = learn_draw,     [VIEW_SOUNDS] = sounds_draw,   [VIEW_LOST] = lost_draw,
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
        draw_prompt(room, box_cut_bottom(&box, 1));
    }
    paint_end();
}
