// What a view may show of a round under way. Where the click is missing nothing may move, since any
// change would be a cue.
#pragma once

#include "engine/scoring/part/note_mark.h"
#include "src/app/room.h"

bool room_awaits_host(const Room *room); // for the DAW to roll
bool room_is_still(const Room *room);    // in a gap, or where any click may be missing
int32_t room_count_in(const Room *room); // the beat that is being counted, from 1; 0 afterwards
double room_bpm(const Room *room);

// The beat that the player hears; NaN where showing it would give away what the click leaves out.
double room_cursor_beat(const Room *room);

Phrase room_instruction(const Room *room); // "Play triplets", "Bar 3 of 8"
PartView room_part_view(const Room *room); // from the round's start, or of a still section alone
PartView
room_result_view(const Room *room); // of the take that is shown, with a cursor while it is heard
size_t room_tap_count(const Room *room); // while a song's beat is tapped
