// What each action does in each view.
#include "engine/base/maths.h"
#include "engine/exercise/part_round.h"
#include "src/app/inside.h"
#include "src/formats/text.h"

enum { TEMPO_STEP_BPM = 5 };

// By how many BPM an action changes the tempo; 0 for one that does not.
static int32_t tempo_step_of(RoomAction action) {
    return action == ROOM_FASTER   ? TEMPO_STEP_BPM
           : action == ROOM_SLOWER ? -TEMPO_STEP_BPM
                                   : (action == ROOM_NUDGE_FASTER) - (action == ROOM_NUDGE_SLOWER);
}

// On to another round of a level or from the coach, or to the next drill.
static void next(Room *room) {
    const Exercise exercise = menu_exercise(&room->menu);
    menu_study(&room->menu, room->history);
    if (room->view == VIEW_RESULT &&
        (menu_is_level(&room->menu) || exercise.coached || exercise.kind->is_game) &&
        !exercise.daily) {
        menu_set_tempo(&room->menu, 0);
        menu_reseed(&room->menu);
    } else {
        menu_move(&room->menu, 1);
    }
}

static void next_guide(Menu *menu) {
    menu->guide = (Guide)((menu_exercise(menu).plan.guide + 1) % GUIDE_KINDS);
    menu->base.plan.guide = menu->guide;
}

// Changes what is up. False for an action that does not.
static bool choose(Room *room, RoomAction action) {
    Menu *menu = &room->menu;
    if (action == ROOM_NEXT) {
        next(room);
    } else if (move_of(action)) {
        menu_move(menu, move_of(action));
    } else if (tempo_step_of(action)) {
        if (!menu->on_shelves && !menu->entry.routine) {
            menu_turn(menu, FIELD_TEMPO, tempo_step_of(action));
        }
    } else if (action == ROOM_OWN_TEMPO) {
        menu_set_tempo(menu, 0);
    } else if (action == ROOM_PARTS) {
        menu_next_part(menu);
    } else if (action == ROOM_GUIDE) {
        next_guide(menu);
    } else if (action == ROOM_DAILY) {
        menu_toggle_daily(menu);
    } else {
        return false;
    }
    return true;
}

// What the menu and a fresh result have in common.
static void act_between_rounds(Room *room, RoomAction action) {
    const Song *song = room->menu.base.song.song;
    if (choose(room, action)) {
        memset(room->notices, 0, move_of(action) ? sizeof room->notices : 0);
        room_show(room, VIEW_HOME);
    } else if (action == ROOM_START ||
               (action == ROOM_TAP_SONG && song && !song->is_midi && !room->menu.entry.routine)) {
        room->wants_taps = action == ROOM_TAP_SONG;
        room_start(room);
    } else if (action == ROOM_TAP_TEMPO) {
        room->view = VIEW_HOME;
        room_tap_tempo(room, room->now->now_ms);
    } else if (action == ROOM_HELP || action == ROOM_LEARN) {
        room_show(room, action == ROOM_HELP ? VIEW_HELP : VIEW_LEARN);
    } else if (action == ROOM_SEARCH || action == ROOM_OPEN) {
        room_show(room, VIEW_HOME);
        room_begin_typing(room, action == ROOM_SEARCH ? TYPING_SEARCH : TYPING_FILE, "");
    } else if (action == ROOM_HISTORY) {
        room_list_history(room);
    } else if (action == ROOM_PAD_SOUND) {
        room_list_sounds(room);
    }
}

static void act_at_home(Room *room, RoomAction action) {
    Menu *menu = &room->menu;
    if (menu->on_shelves && (action == ROOM_START || action == ROOM_NUDGE_FASTER)) {
        menu->on_shelves = menu->shelves.listed.count == 0;
        if (menu->shelves.shelf == SHELF_HISTORY) {
            room_list_history(room);
        }
    } else if (goes_back(action)) {
        menu->on_shelves = true;
    } else if (action == ROOM_EXPORT && !menu->on_shelves && menu_has_field(menu, FIELD_BARS)) {
        room->field = FIELD_TEMPO;
        memset(room->notices, 0, sizeof room->notices);
        room_show(room, VIEW_EDIT);
    } else if (action == ROOM_GRID || action == ROOM_NEW_PART) {
        room_open_grid(room, action == ROOM_NEW_PART);
    } else if (action == ROOM_EXPORT && menu->workout.resumed) {
        workout_restart(&menu->workout, time(NULL));
        menu_remake(menu);
    } else {
        act_between_rounds(room, action);
    }
}

static void move_in_history(Room *room, int by) {
    room->past_place =
        (size_t)clamp((double)room->past_place + by, 0, fmax(0, (double)room->past.count - 1));
}

static void act_on_result(Room *room, RoomAction action) {
    if (action == ROOM_LISTEN) {
        room_toggle_replay(room);
    } else if (action == ROOM_EXPORT) {
        room_export(room);
    } else if (action == ROOM_STEPS) {
        room->shows_steps = !room->shows_steps;
    } else if (goes_back(action)) {
        room_show(room, room->shown.stored ? VIEW_HISTORY : VIEW_HOME);
    } else if (room->shown.stored && move_of(action)) {
        move_in_history(room, move_of(action));
        room_show_stored(room);
    } else if (room->shown.stored) {
        return;
    } else if (action == ROOM_LOOP_WORST && room->played.plan.part) {
        const Exercise slower =
            part_round_of_worst(&room->played, &room->shown.result->assessment.part);
        menu_put(&room->menu, &slower, &(Recipe){0});
        room_start(room);
    } else {
        act_between_rounds(room, action);
    }
}

static void act_in_history(Room *room, RoomAction action) {
    move_in_history(room, move_of(action));
    if (goes_back(action) || action == ROOM_HISTORY) {
        room_show(room, VIEW_HOME);
    } else if ((action == ROOM_START || action == ROOM_LISTEN) && room_show_stored(room) &&
               action == ROOM_LISTEN) {
        room_toggle_replay(room);
    }
}

static void act_while_editing(Room *room, RoomAction action) {
    Menu *menu = &room->menu;
    const int32_t step = tempo_step_of(action);
    if (move_of(action)) {
        do {
            room->field = (Field)wrap((int64_t)room->field + move_of(action), FIELD_COUNT);
        } while (!menu_has_field(menu, room->field));
    } else if (step) {
        const bool by_many = room->field == FIELD_TEMPO;
        menu_turn(menu, room->field, by_many ? step : step / abs(step));
    } else if (action == ROOM_EXPORT) {
        room_ask_name(room, menu->entry.title,
                      menu->entry.shelf == SHELF_OWN && menu->entry.recipe.values[RECIPE_PRESET]);
    } else if (goes_back(action)) {
        room_show(room, VIEW_HOME);
    } else {
        act_at_home(room, action);
    }
}

static void act_while_learning(Room *room, RoomAction action) {
    if (action == ROOM_UNBIND) {
        room->settings.bindings.of[room->learning] = (Trigger){0};
    }
    if (action == ROOM_UNBIND || action == ROOM_START) {
        room_learn_next(room);
    } else if (goes_back(action)) {
        room_show(room, room->view_before == VIEW_KIT ? VIEW_KIT : VIEW_HOME);
    }
}

static void act_while_playing(Room *room, RoomAction action) {
    if (goes_back(action)) {
        room_stop_round(room, INFINITY);
    }
}

static void act_while_resting(Room *room, RoomAction action) {
    if (tempo_step_of(action)) {
        menu_turn(&room->menu, FIELD_TEMPO, tempo_step_of(action));
    }
    room_act_in_rest(room, action);
}

static void act_on_summary(Room *room, RoomAction action) {
    if (action == ROOM_START || action == ROOM_NEXT || goes_back(action)) {
        menu_choose(&room->menu);
        room_show(room, VIEW_HOME);
    }
}

static void act_while_preparing(Room *room, RoomAction action) {
    if (goes_back(action)) {
        room_cancel_preparation(room);
        room_show(room, VIEW_HOME);
    }
}

static void act_while_lost(Room *room, RoomAction action) {
    Fault fault;
    if (action == ROOM_START && !room_connect(room, &fault)) {
        room->lost = phrase("%s", fault.message);
    }
}

void room_act(Room *room, RoomAction action) {
    static void (*const VIEWS[VIEW_COUNT])(Room *, RoomAction) = {
        [VIEW_HOME] = act_at_home,          [VIEW_PLAY] = act_while_playing,
        [VIEW_RESULT] = act_on_result,      [VIEW_REST] = act_while_resting,
        [VIEW_SUMMARY] = act_on_summary,    [VIEW_EDIT] = act_while_editing,
        [VIEW_HISTORY] = act_in_history,    [VIEW_PREPARE] = act_while_preparing,
        [VIEW_LEARN] = act_while_learning,  [VIEW_KIT] = room_act_on_equipment,
        [VIEW_MAP] = room_act_on_equipment, [VIEW_CALIBRATE] = room_act_on_equipment,
        [VIEW_GRID] = room_act_on_grid,     [VIEW_SOUNDS] = room_act_on_sounds,
        [VIEW_LOST] = act_while_lost};
    room->changed = true;
    if (room->view == VIEW_HELP) {
        room_show(room, room->view_before);
    } else if (action == ROOM_QUIT) {
        room->leaving = true;
    } else if (room->typing != TYPING_NONE) {
        room_act_while_typing(room, action);
    } else if (action >= ROOM_CLICK_SOUND && room->now) {
        room_change_sound(room, action);
    } else {
        VIEWS[room->view](room, action);
    }
}

bool room_type(Room *room, int key) {
    return room->view <= VIEW_KIT && session_type(room->studio.session, key);
}

bool room_can_go(const Room *room) {
    return room->now && room->view != VIEW_PLAY &&
           !(room->view == VIEW_GRID && room->draft.unsaved);
}

void room_go(Room *room, View view) {
    if (!room_can_go(room)) {
        return;
    }
    room_cancel_preparation(room);
    if (room->view == VIEW_REST || room->view == VIEW_SUMMARY) {
        room_act(room, ROOM_OUT);
    }
    if (view == VIEW_HISTORY) {
        room_list_history(room);
    } else {
        room_show(room, view);
    }
}

void room_pick(Room *room, Shelf shelf, size_t place) {
    Menu *menu = &room->menu;
    if (shelf == SHELF_HISTORY) {
        room_go(room, VIEW_HISTORY);
        return;
    }
    if (shelf != menu->shelves.shelf) {
        shelves_open(&menu->shelves, shelf);
    }
    menu->shelves.place = place < menu->shelves.listed.count ? place : 0;
    menu->on_shelves = false;
    menu_choose(menu);
    memset(room->notices, 0, sizeof room->notices);
    room_show(room, VIEW_HOME);
}

void room_turn(Room *room, Field field, int32_t notches) {
    menu_turn(&room->menu, field, notches);
    room->menu.on_shelves = false;
    room->field = field;
    room_show(room, field == FIELD_TEMPO ? room->view : VIEW_EDIT);
}
