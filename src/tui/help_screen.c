// The list of keys, and the dialogue that learns pad controls.
#include "src/tui/screens.h"

void help_draw(const Room *room, Box box) {
    (void)room;
    box_cut_top(&box, 1);
    for (size_t i = 0; i < KEY_HELP_LINES; i++) {
        const Box row = box_cut_top(&box, 1);
        paint_text(row, 0, 0, INK_STRONG, KEY_HELP[i][0]);
        paint_text(row, 0, 10, INK_PLAIN, KEY_HELP[i][1]);
    }
    box_cut_top(&box, 1);
    paint_paragraph(
        &box, INK_PLAIN,
        "From the kit: pause, hit the pad (or the note) twice, and pause again. No playing looks "
        "like that, so none sets off a command. Any key goes back.");
}

void learn_draw(const Room *room, Box box) {
    const Phrase prompt =
        phrase("Hit the pad, or press the footswitch, for: %s", ACTION_NAMES[room->learning]);
    box_cut_top(&box, box.rows / 8);
    paint_text(box_cut_top(&box, 2), 0, 4, INK_STRONG, prompt.text);
    for (int action = 0; action < ACTION_COUNT; action++) {
        const PadName name = trigger_name(room->settings.bindings.of[action]);
        const Phrase line = phrase("%c %-8s %s", action == (int)room->learning ? '>' : ' ',
                                   ACTION_NAMES[action], name.text);
        paint_text(box_cut_top(&box, 1), 0, 4,
                   action == (int)room->learning ? INK_STRONG : INK_PLAIN, line.text);
    }
    paint_text(box, 1, 4, INK_FAINT, "Enter keeps this one, x turns it off, Esc goes back.");
    paint_text(box, 2, 4, INK_FAINT, "Stop may be the same as start.");
}
