// The stored takes, the newest first.
#include "src/report/wording.h"
#include "src/tui/screens.h"

#include <math.h>

static Phrase take_at(const void *room, size_t place) {
    const PastTake *take = &((const Room *)room)->past.items[place];
    return phrase("%s %5s  %-7s %s", phrase_time(take->started_s).text,
                  isnan(take->score) ? "-" : phrase("%.0f", take->score).text, take->remark,
                  take->label);
}

void history_draw(const Room *room, Box box) {
    box_cut_top(&box, 1);
    paint_text(box_cut_bottom(&box, 1), 0, 0, INK_BEHIND, room->notices[0].text);
    paint_text(box_cut_top(&box, 1), 0, 2, INK_FAINT,
               room->past.count ? "When             Score          What"
                                : "No takes are stored yet.");
    list_draw(&(List){room->past.count, room->past_place, take_at, room}, box);
}
