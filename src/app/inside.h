// What the parts of the room share. Private to this folder.
#pragma once

#include "src/app/room.h"

void room_show(Room *room, View view);
void room_save_settings(Room *room);
bool room_connect(Room *room, Fault *fault);
void room_start_round(Room *room);
void room_stop_round(Room *room, double command_ms);

// Takes in what was played since the last look, and returns what a footswitch asked for.
Actions room_listen(Room *room);
void room_tap_tempo(Room *room, double ms);
void room_learn_next(Room *room); // leaves the present action's trigger as it is

// Brings the marks up to date, but never in a gap, where they would give the tempo away.
void room_mark_notes(Room *room);
void room_forget_marks(Room *room);

void room_export(Room *room);

// --- The take that is shown ---
void room_show_played(Room *room);
void room_forget_shown(Room *room);
void room_toggle_replay(Room *room);
void room_list_history(Room *room);
bool room_show_stored(Room *room); // the one that the history is at

// --- Songs ---
bool room_prepare(Room *room); // whether it has begun on a song that what is up needs
void room_poll_preparation(Room *room);
void room_cancel_preparation(Room *room);
bool room_make_tapping_round(Room *room, const Song *song);
void room_follow_taps(Room *room);

// --- Routines ---
void room_begin_routine(Room *room);
void room_count_round(Room *room);
void room_poll_rest(Room *room);
void room_act_in_rest(Room *room, RoomAction action);
void room_start(Room *room); // whatever is up

void room_list_sounds(Room *room);
void room_offer_sampled_kit(Room *room);
void room_act_on_sounds(Room *room, RoomAction action);
void room_open_sound(Room *room, const char *path);
bool room_save_sound(Room *room, const char *name, Fault *fault);
void room_change_sound(Room *room, RoomAction action); // from ROOM_CLICK_SOUND on

void room_disconnect(Room *room);
void room_ask_name(Room *room, const char *title, bool is_own);

void room_open_grid(Room *room, bool blank);
void room_act_on_grid(Room *room, RoomAction action);
bool room_save_draft(Room *room, const char *title, Fault *fault);

void room_act_on_equipment(Room *room, RoomAction action);
void room_poll_mapping(Room *room);
void room_poll_calibration(Room *room);
void room_cancel_calibration(Room *room);

void room_begin_typing(Room *room, Typing typing, const char *text);
void room_act_while_typing(Room *room, RoomAction action);

// Which way an action moves through a list.
static inline int move_of(RoomAction action) {
    return (action == ROOM_NEXT || action == ROOM_DOWN) - (action == ROOM_PREVIOUS);
}

static inline bool goes_back(RoomAction action) {
    return action == ROOM_STOP || action == ROOM_OUT;
}
