// One of salvo's boards.
#pragma once

#include "engine/games/salvo/view.h"
#include "src/draw/pen.h"

// The largest square that fits, under its title and the lengths of its ships that are afloat.
void board_draw(Pen *pen, Rect rect, const BoardView *board, const char *title);

void board_legend_draw(Pen *pen, Rect rect);
