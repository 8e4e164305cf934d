#include "src/draw/board.h"

#include "engine/games/salvo/wording.h"

#include <math.h>

static void draw_news(Pen *pen, Point at, double cell, Mark mark, Echo echo) {
    const bool stale = echo >= ECHO_STALE_WATER;
    const Look sonar = {TINT_GOOD, 0.06 * cell, stale ? 0.6 : 0};
    if (mark == MARK_MISS) {
        pen_disc(pen, at, 0.16 * cell, LINE(TINT_AHEAD, 0.08 * cell));
    } else if (mark != MARK_NONE) {
        pen_disc(pen, at, 0.33 * cell, FILL(mark == MARK_HIT ? TINT_BEHIND : TINT_INK));
        pen_cross(pen, at, 0.14 * cell, LINE(TINT_PAPER, 0.08 * cell));
    } else if (echo == ECHO_SHIP || echo == ECHO_STALE_SHIP) {
        PEN_SHAPE(pen, at, 0.26 * cell, PATH_CLOSED, (stale ? sonar : FILL(TINT_GOOD)), {-1, 0},
                  {0, -1}, {1, 0}, {0, 1});
    } else if (echo != ECHO_NONE) {
        PEN_SHAPE(pen, at, 0.26 * cell, PATH_CURVED, sonar, {-1, 0}, {-0.4, -1.1}, {0.4, 1.1},
                  {1, 0});
    }
}

// Each has a bow, a stern and water all round it, so that two that touch are still two.
static void draw_ship(Pen *pen, Rect grid, const BoardView *board, int32_t index) {
    const Ship ship = board->fleet->ships[index];
    const int32_t size = board->rules->size;
    const int32_t row = ship.bow / size;
    const double cell = grid.width / size;
    const double stern = ship.length - 0.62;
    Point hull[] = {{-0.44, 0},     {0.1, -0.37},  {stern - 0.12, -0.37},
                    {stern, -0.22}, {stern, 0.22}, {stern - 0.12, 0.37},
                    {0.1, 0.37}};
    for (size_t i = 0; ship.down && i < COUNT_OF(hull); i++) {
        hull[i] = (Point){hull[i].y, hull[i].x};
    }
    const Point bow = {grid.x + (ship.bow % size + 0.5) * cell, grid.y + (row + 0.5) * cell};
    pen_shape(pen, bow, cell, hull, COUNT_OF(hull), PATH_CLOSED,
              WASH(TINT_FAINT, index == board->lifted || board->map->sunk[index] ? 0.25 : 0.8));
    pen_shape(pen, bow, cell, hull, COUNT_OF(hull), PATH_CLOSED,
              LINE(index == board->lifted ? TINT_GOLD : TINT_INK, 0.045 * cell));
}

static void draw_title(Pen *pen, Rect rect, const ShotMap *map, const char *title) {
    const double size = fmin(0.7 * rect.height, rect.width / 17);
    double x = rect.x +
               pen_label(pen, (Point){rect.x, centre_of(rect).y},
                         (Type){round(size), TINT_INK, .bold = true}, title) +
               0.6 * size;
    for (int32_t ship = 0; ship < map->count; ship++) {
        const double width = 0.42 * size * map->lengths[ship];
        pen->box(pen, (Rect){x, centre_of(rect).y - 0.22 * size, width, 0.44 * size}, 0.22 * size,
                 LINE(TINT_FAINT, map->sunk[ship] ? 1 : 0));
        x += width + 0.3 * size;
    }
}

void board_draw(Pen *pen, Rect rect, const BoardView *board, const char *title) {
    const int32_t size = board->rules->size;
    const double cell = floor(fmin(rect.width / (size + 0.9), rect.height / (size + 1.7)));
    const Rect grid = {centre_of(rect).x - (size - 0.9) * cell / 2,
                       centre_of(rect).y - (size - 1.7) * cell / 2, size * cell, size * cell};
    draw_title(pen, (Rect){grid.x, grid.y - 1.7 * cell, grid.width, 0.9 * cell}, board->map, title);
    pen->box(pen, grid, 0, WASH(TINT_AHEAD, 0.12));
    for (int32_t i = 0; i < size; i++) {
        const Phrase count = phrase_step(board->rules, i);
        const bool on_beat = i % board->rules->subdivision == 0;
        const Type type = {round(0.45 * cell), on_beat ? TINT_INK : TINT_FAINT, ALIGN_CENTRE,
                           on_beat};
        if (i == board->column) {
            pen->box(pen,
                     (Rect){grid.x + i * cell, grid.y - 0.8 * cell, cell, grid.height + 0.8 * cell},
                     0.1 * cell, WASH(TINT_GOLD, 0.45));
        }
        if (i == board->row) {
            pen->box(pen,
                     (Rect){grid.x - 0.9 * cell, grid.y + i * cell, grid.width + 0.9 * cell, cell},
                     0.1 * cell, WASH(TINT_GOLD, 0.45));
        }
        pen_label(pen, (Point){grid.x + (i + 0.5) * cell, grid.y - 0.4 * cell}, type, count.text);
        pen_label(pen, (Point){grid.x - 0.45 * cell, grid.y + (i + 0.5) * cell}, type, count.text);
        pen->box(pen, (Rect){round(grid.x + i * cell), grid.y, 1, grid.height}, 0,
                 FILL(TINT_PAPER));
        pen->box(pen, (Rect){grid.x, round(grid.y + i * cell), grid.width, 1}, 0, FILL(TINT_PAPER));
    }
    for (int32_t ship = 0; board->fleet && ship < board->fleet->count; ship++) {
        draw_ship(pen, grid, board, ship);
    }
    for (Cell place = 0; place < size * size; place++) {
        const int32_t row = place / size;
        draw_news(pen, (Point){grid.x + (place % size + 0.5) * cell, grid.y + (row + 0.5) * cell},
                  cell, board->map->marks[place], board->map->echoes[place]);
    }
}

void board_legend_draw(Pen *pen, Rect rect) {
    static const struct {
        Mark mark;
        Echo echo;
        const char *word;
    } ITEMS[] = {{MARK_MISS, ECHO_NONE, "miss"},   {MARK_HIT, ECHO_NONE, "hit"},
                 {MARK_SUNK, ECHO_NONE, "sunk"},   {MARK_NONE, ECHO_SHIP, "sonar: ship"},
                 {MARK_NONE, ECHO_WATER, "water"}, {MARK_NONE, ECHO_STALE_SHIP, "stale"}};
    const Type type = {floor(fmin(0.6 * rect.height, rect.width / 34)), TINT_FAINT};
    Point at = {rect.x + 0.6 * type.size, centre_of(rect).y};
    for (size_t i = 0; i < COUNT_OF(ITEMS); i++) {
        draw_news(pen, at, 1.7 * type.size, ITEMS[i].mark, ITEMS[i].echo);
        at.x += pen_label(pen, (Point){at.x + 0.9 * type.size, at.y}, type, ITEMS[i].word) +
                2.4 * type.size;
    }
}
