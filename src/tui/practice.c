#include "src/tui/practice.h"

#include "src/tui/screens.h"

#include <string.h>

// The audio thread may not wake us, so we look: less often the longer nothing has happened.
enum { PLAYING_POLL_MS = 15, IDLE_POLL_MS = 30, DOZING_POLL_MS = 125, POLLS_TO_DOZE = 100 };

static const struct {
    int key;
    RoomAction action;
} KEYS[] = {
    {'\n', ROOM_START},      {PRESS_ESCAPE, ROOM_STOP},        {PRESS_UP, ROOM_PREVIOUS},
    {PRESS_DOWN, ROOM_DOWN}, {PRESS_RIGHT, ROOM_NUDGE_FASTER}, {PRESS_LEFT, ROOM_NUDGE_SLOWER},
    {'\t', ROOM_STEPS},
};

// False for a key that is no text. A character of several bytes comes a byte at a time.
static bool type_text(Room *room, int key) {
    char text[PATH_SIZE + 1];
    size_t length = strlen(room->typed);
    memcpy(text, room->typed, length);
    if (key == PRESS_BACKSPACE) {
        while (length > 0 && (text[--length] & 0xC0) == 0x80) {
        }
    } else if (key >= ' ' && key <= UINT8_MAX) {
        text[length++] = (char)key;
    } else {
        return false;
    }
    text[length] = '\0';
    room_set_typed(room, text);
    return true;
}

static void press(Room *room, int key) {
    if (room->view == VIEW_HELP) {
        room_act(room, ROOM_STOP); // any key goes back
    } else if (room->typing != TYPING_NONE ? !type_text(room, key) : !room_type(room, key)) {
        RoomAction action;
        if (room_action_of_key(key, &action)) {
            room_act(room, action);
        }
        for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
            if (KEYS[i].key == key) {
                room_act(room, KEYS[i].action);
            }
        }
    }
}

static void loop(Room *room, bool (*stop_requested)(void)) {
    bool was_moving = false;
    int idle_polls = 0;
    while (!room->leaving && !stop_requested()) {
        // An idle screen is not drawn at all; a moving one is drawn once more after it has settled.
        const bool moving = room_is_moving(room);
        if (room->changed || moving || was_moving) {
            screens_draw(room);
        }
        was_moving = moving;
        idle_polls = room->changed || moving ? 0 : idle_polls + (idle_polls < POLLS_TO_DOZE);
        const int key = paint_wait(moving                       ? PLAYING_POLL_MS
                                   : idle_polls < POLLS_TO_DOZE ? IDLE_POLL_MS
                                                                : DOZING_POLL_MS);
        room->changed = key != PRESS_NONE;
        if (key != PRESS_NONE && key != PRESS_RESIZE) {
            press(room, key);
        }
        room_poll(room);
    }
}

bool practice_run(Room *room, const Exercise *given, bool (*stop_requested)(void), Fault *fault) {
    const bool ok = room_open(room, given, fault) && paint_open(fault);
    if (ok) {
        loop(room, stop_requested);
        paint_close();
    }
    room_close(room);
    return ok;
}
