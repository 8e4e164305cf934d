// What the history says of the player, beside the menu and over the stored takes.
#include "src/app/inside.h"

#include <string.h>
#include <time.h>

void room_study_bests(Room *room) {
    Fault fault;
    room->overview.bests.count = 0;
    if (room->history && !history_bests(room->history, &room->overview.bests, &fault)) {
        room_notice(room, fault.message);
    }
}

void room_study_progress(Room *room) {
    Fault fault;
    overview_cleanup(&room->overview);
    room->overview = (Overview){0};
    if (room->history && !history_overview(room->history, time(NULL), &room->overview, &fault)) {
        room_notice(room, fault.message);
    }
}

Phrase room_best_of(const Room *room, const Entry *entry) {
    const Bests *bests = &room->overview.bests;
    int32_t score = -1;
    for (size_t i = 0; *entry->name && i < bests->count; i++) {
        if (strcmp(bests->items[i].preset, entry->name) == 0 && bests->items[i].score > score) {
            score = bests->items[i].score;
        }
    }
    return score < 0 ? phrase("%s", "") : phrase("%d", score);
}
