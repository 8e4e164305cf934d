// A list with one line chosen, scrolled to keep that in sight.
#include "src/tui/screens.h"

void list_draw(const List *list, Box box) {
    const int count = (int)list->count;
    const int chosen = (int)list->chosen;
    const int last_first = count > box.rows ? count - box.rows : 0;
    const int first = chosen < box.rows / 2                ? 0
                      : chosen - box.rows / 2 < last_first ? chosen - box.rows / 2
                                                           : last_first;
    for (int row = 0; row < box.rows && first + row < count; row++) {
        const Phrase line = phrase("%c %-*s", first + row == chosen ? '>' : ' ', box.columns,
                                   list->line(list->context, (size_t)first + (size_t)row).text);
        if ((row == 0 && first > 0) || (row == box.rows - 1 && first < last_first)) {
            paint_text(box, row, 2, INK_FAINT, "...");
        } else if (first + row == chosen) {
            paint_inverse(box, row, 0, line.text);
        } else {
            paint_text(box, row, 0, INK_PLAIN, line.text);
        }
    }
}
