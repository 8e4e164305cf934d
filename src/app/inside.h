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
