// The room's step grid: what each action does to the draft.
#include "src/app/inside.h"

void room_open_grid(Room *room, bool blank) {
    Fault fault;
    memset(room->notices, 0, sizeof room->notices);
    if (!draft_open(&room->draft, blank ? NULL : room->menu.base.plan.part, &fault)) {
        room_notice(room, fault.message);
        return;
    }
    room_show(room, VIEW_GRID);
}

void room_press_step(Room *room, int32_t lane, int32_t slot) {
    room->draft.lane = lane;
    room->draft.slot = slot;
    room_act(room, ROOM_START);
}

bool room_save_draft(Room *room, const char *title, Fault *fault) {
    char name[NAME_SIZE];
    const Part *part = draft_save(&room->draft, title, name, fault)
                           ? library_relist(room->library, name, fault)
                           : NULL;
    if (!part) {
        return false;
    }
    const Entry entry = entry_of_part(part);
    const bool ok = shelves_add(&room->menu.shelves, &entry) || FAIL_MEMORY(fault);
    menu_choose(&room->menu);
    return ok;
}

void room_act_on_grid(Room *room, RoomAction action) {
    Draft *draft = &room->draft;
    const bool warned = *room->notices[0].text;
    memset(room->notices, 0, sizeof room->notices);
    draft_move(draft, (action == ROOM_DOWN) - (action == ROOM_PREVIOUS),
               (action == ROOM_NUDGE_FASTER) - (action == ROOM_NUDGE_SLOWER));
    if (action == ROOM_START) {
        draft_change(draft);
    } else if (action == ROOM_FASTER || action == ROOM_SLOWER) {
        draft_add_bars(draft, action == ROOM_FASTER ? 1 : -1);
    } else if (action == ROOM_STEPS) {
        draft_next_steps(draft);
    } else if (action == ROOM_EXPORT) {
        room_ask_name(room, *draft->part->name ? draft->part->title : "groove",
                      room->menu.entry.shelf == SHELF_OWN && *draft->part->name);
    } else if (goes_back(action) && draft->unsaved && !warned) {
        room_notice(room, "It is not saved. Leave once more to throw it away.");
    } else if (goes_back(action)) {
        room_show(room, VIEW_HOME);
    }
}
