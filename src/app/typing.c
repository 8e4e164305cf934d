// The line of text that the room sometimes asks for: a search, a name or a file.
#include "src/app/inside.h"
#include "src/formats/text.h"
#include "src/playback/sound_finder.h"

void room_begin_typing(Room *room, Typing typing, const char *text) {
    room->typing = typing;
    TEXT_COPY(room->typed, text);
}

void room_set_typed(Room *room, const char *text) {
    text_copy(room->typed, room->typing == TYPING_FILE ? PATH_SIZE : NAME_SIZE, text);
    room->changed = true;
    if (room->typing == TYPING_SEARCH) {
        room->menu.on_shelves = false;
        shelves_search(&room->menu.shelves, room->typed);
        menu_choose(&room->menu);
    }
}

void room_open_file(Room *room, const char *wanted) {
    Fault fault;
    if (!room_can_go(room)) {
        return;
    }
    room_go(room, VIEW_HOME);
    memset(room->notices, 0, sizeof room->notices);
    if (sound_is_file(wanted)) {
        room_open_sound(room, wanted);
    } else if (!menu_open_file(&room->menu, wanted, &fault)) {
        room_notice(room, fault.message);
    }
}

static void open_typed_file(Room *room) {
    // A terminal quotes a file that is dropped on it.
    g_autofree char *plain =
        strchr("'\"", *room->typed) ? g_shell_unquote(text_trim(room->typed), NULL) : NULL;
    Recipe here = recipe_in((Document){"./file"});
    recipe_set(&here, RECIPE_PART, plain ? plain : text_trim(room->typed));
    room_open_file(room, recipe_locate(&here, RECIPE_PART));
}

void room_act_while_typing(Room *room, RoomAction action) {
    Menu *menu = &room->menu;
    const Typing typing = room->typing;
    Fault fault;
    if (typing == TYPING_SEARCH && move_of(action)) {
        menu_move(menu, move_of(action));
    }
    if (action != ROOM_START && !goes_back(action)) {
        return;
    }
    room->typing = TYPING_NONE;
    if (typing == TYPING_SEARCH && (goes_back(action) || menu->shelves.listed.count == 0)) {
        *menu->shelves.search = '\0';
        shelves_go_to(&menu->shelves, menu->entry.name);
    } else if (typing == TYPING_FILE && action == ROOM_START && *room->typed) {
        open_typed_file(room);
    } else if (typing == TYPING_NAME && action == ROOM_START && room->view == VIEW_SOUNDS) {
        const bool saved = room_save_sound(room, room->typed, &fault);
        room_notice(room, saved ? phrase("Saved as %s.", room->typed).text : fault.message);
    } else if (typing == TYPING_NAME && action == ROOM_START) {
        const bool saved = room->view == VIEW_GRID ? room_save_draft(room, room->typed, &fault)
                                                   : menu_save(menu, room->typed, &fault);
        room_notice(room, saved ? phrase("Saved as %s.", menu->entry.name).text : fault.message);
        room->typing = saved ? TYPING_NONE : TYPING_NAME;
        room->view = saved ? VIEW_HOME : room->view;
    }
}

void room_ask_name(Room *room, const char *title, bool is_own) {
    room_begin_typing(room, TYPING_NAME, phrase("%s%s", is_own ? "" : "My ", title).text);
}
