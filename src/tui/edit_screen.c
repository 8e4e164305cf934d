// The settings of the round that is up.
#include "src/tui/screens.h"

enum { LABEL_COLUMNS = 13, MOST_COLUMNS = 60 };

typedef struct {
    Exercise exercise;
    Field fields[FIELD_COUNT];
} Sheet;

static Phrase field_at(const void *context, size_t place) {
    const Sheet *sheet = context;
    return phrase("%-*s%s", LABEL_COLUMNS, FIELD_NAMES[sheet->fields[place]],
                  phrase_field(&sheet->exercise, sheet->fields[place]).text);
}

void edit_draw(const Room *room, Box box) {
    Sheet sheet = {menu_exercise(&room->menu)};
    List list = {0, 0, field_at, &sheet};
    for (int field = 0; field < FIELD_COUNT; field++) {
        list.chosen = field == (int)room->field ? list.count : list.chosen;
        sheet.fields[list.count] = (Field)field;
        list.count += menu_has_field(&room->menu, (Field)field);
    }
    box_cut_top(&box, 1);
    box_cut_bottom(&box, 1);
    paint_text(box_cut_bottom(&box, 1), 0, 0, INK_BEHIND, room->notices[0].text);
    paint_paragraph(&box, INK_STRONG, sheet.exercise.about);
    box_cut_top(&box, 1);
    Box rows = box_cut_top(&box, (int)list.count);
    list_draw(&list, box_cut_left(&rows, MOST_COLUMNS));
    if (sheet.exercise.plan.part) {
        box_cut_top(&box, box.rows > 8);
        part_preview_draw(&sheet.exercise.plan, &box);
    }
}
