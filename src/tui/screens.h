// The pictures, one file to a screen.
#pragma once

#include "src/app/room.h"
#include "src/tui/paint.h"

// The whole terminal: a title, the present view, and its controls.
void screens_draw(const Room *room);

void home_draw(const Room *room, Box box);
void play_draw(const Room *room, Box box);
void tunnel_draw(const Room *room, Box box);
void salvo_draw(const Room *room, Box box);
void salvo_draw_placing(const Battle *battle, Box box); // for its result
void result_draw(const Room *room, Box box);
void help_draw(const Room *room, Box box);
void learn_draw(const Room *room, Box box);

#define LIT_MS 120.0

// One row of pads, each lit for LIT_MS after it is hit.
void pads_draw(const Room *room, Box box);
bool pads_are_lit(const Room *room);
