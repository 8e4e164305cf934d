#include "src/draw/cave.h"

#include "engine/base/maths.h"
#include "engine/base/rng.h"

#define BEHIND_NOTES 2.0
#define WIDEST_SHARE 1.25 // of the opening corridor, that the picture spans

enum { WALL_NOTES = VIEW_NOTES + 6, CRAGS = 3 };

// What is to be taken is round and gold, or round and teal; what is to be let alone is a diamond.
static void draw_coin(Pen *pen, Point at, double size, Thing thing) {
    const Look mark = FILL(TINT_PAPER);
    if (thing == THING_POISON || thing == THING_DRAIN) {
        PEN_SHAPE(pen, at, 1.25 * size, PATH_CLOSED, FILL(TINT_BEHIND), {-1, 0}, {0, -1}, {1, 0},
                  {0, 1});
    } else {
        pen_disc(pen, at, size, FILL(thing == THING_GOLD ? TINT_GOLD : TINT_GOOD));
    }
    switch (thing) {
    case THING_GOLD:
        PEN_SHAPE(pen, at, size, PATH_OPEN, LINE(TINT_EBONY, 0.18 * size), {-0.4, -0.36}, {0.5, 0},
                  {-0.4, 0.36});
        break;
    case THING_HOURGLASS:
        PEN_SHAPE(pen, at, size, PATH_CLOSED, mark, {-0.45, -0.58}, {0.45, -0.58}, {-0.45, 0.58},
                  {0.45, 0.58});
        break;
    case THING_SHIELD:
        PEN_SHAPE(pen, at, size, PATH_CLOSED, mark, {-0.5, -0.45}, {0, -0.62}, {0.5, -0.45},
                  {0.42, 0.25}, {0, 0.68}, {-0.42, 0.25});
        break;
    case THING_AMMO:
        PEN_SHAPE(pen, at, size, PATH_CLOSED, mark, {-0.6, -0.26}, {0.2, -0.26}, {0.68, 0},
                  {0.2, 0.26}, {-0.6, 0.26});
        break;
    case THING_MAGNET:
        PEN_SHAPE(pen, at, size, PATH_CURVED, LINE(TINT_PAPER, 0.26 * size), {-0.38, -0.42},
                  {-0.5, 0.8}, {0.5, 0.8}, {0.38, -0.42});
        break;
    case THING_BOMB:
        pen_disc(pen, (Point){at.x - 0.08 * size, at.y + 0.14 * size}, 0.46 * size, mark);
        pen_line(pen, at, (Point){at.x + 0.48 * size, at.y - 0.55 * size},
                 LINE(TINT_PAPER, 0.15 * size));
        break;
    case THING_POISON:
        pen_cross(pen, at, 0.36 * size, LINE(TINT_PAPER, 0.22 * size));
        break;
    default:
        PEN_SHAPE(pen, at, size, PATH_CLOSED, mark, {-0.5, -0.3}, {0.5, -0.3}, {0, 0.6});
    }
}

static void draw_mine(Pen *pen, Point at, double size) {
    for (int spike = 0; spike < 4; spike++) {
        const Point reach = {1.25 * size * cos(spike * TAU / 8),
                             1.25 * size * sin(spike * TAU / 8)};
        pen_line(pen, (Point){at.x - reach.x, at.y - reach.y},
                 (Point){at.x + reach.x, at.y + reach.y}, LINE(TINT_INK, 0.2 * size));
    }
    pen_disc(pen, at, 0.85 * size, FILL(TINT_INK));
    pen_disc(pen, at, 0.3 * size, FILL(TINT_BEHIND));
}

// From a wall to its tip, `size` to either side.
static void draw_hazard(Pen *pen, double x, double wall_y, double tip_y, double size, Thing thing) {
    const double way = tip_y > wall_y ? 1 : -1;
    const double base_y = wall_y - way * size;
    const Point spike[] = {{x - size, base_y}, {x, tip_y}, {x + size, base_y}};
    if (thing == THING_BOULDER) {
        const Rect stone = {x - 1.2 * size, fmin(base_y, tip_y), 2.4 * size, fabs(tip_y - base_y)};
        pen->box(pen, stone, size, FILL(TINT_FAINT));
        pen->box(pen, stone, size, LINE(TINT_INK, 0.12 * size));
    } else if (thing == THING_CANNON) {
        const double ball_y = tip_y - way * 0.6 * size;
        pen_line(pen, (Point){x, wall_y}, (Point){x, ball_y},
                 (Look){TINT_BEHIND, 0.35 * size, 0.4});
        pen->box(pen, (Rect){x - 0.75 * size, wall_y - 0.7 * size, 1.5 * size, 1.4 * size},
                 0.2 * size, FILL(TINT_INK));
        pen_disc(pen, (Point){x, ball_y}, 0.6 * size, FILL(TINT_BEHIND));
    } else {
        pen->path(pen, spike, COUNT_OF(spike), PATH_CLOSED,
                  FILL(thing == THING_FALLING ? TINT_BEHIND : TINT_ROCK));
        pen->path(pen, spike, COUNT_OF(spike), PATH_OPEN, LINE(TINT_INK, 0.1 * size));
    }
    if (thing == THING_FALLING) {
        pen_label(pen, (Point){x, (2 * base_y + tip_y) / 3},
                  (Type){round(1.2 * size), TINT_PAPER, ALIGN_CENTRE, true}, "!");
    }
}

void thing_draw(Pen *pen, Point at, double size, Thing thing) {
    if (thing_is_coin(thing)) {
        draw_coin(pen, at, size, thing);
    } else if (thing == THING_MINE) {
        draw_mine(pen, at, 0.85 * size);
    } else if (thing == THING_NARROWS) {
        PEN_SHAPE(pen, at, size, PATH_CLOSED, FILL(TINT_ROCK), {-1.2, -1}, {1.2, -1}, {0.5, -0.3},
                  {-0.5, -0.3});
        PEN_SHAPE(pen, at, size, PATH_CLOSED, FILL(TINT_ROCK), {-1.2, 1}, {1.2, 1}, {0.5, 0.3},
                  {-0.5, 0.3});
    } else {
        draw_hazard(pen, at.x, at.y - 0.4 * size, at.y + 1.1 * size, 0.7 * size, thing);
    }
}

typedef struct {
    Pen *pen;
    const Flight *flight;
    Rect rect;
    double now, note_width, note_height;
} Lens;

static Point point_of(const Lens *lens, double note, double height) {
    return (Point){lens->rect.x + (note - lens->now + BEHIND_NOTES) * lens->note_width,
                   centre_of(lens->rect).y + height * lens->note_height};
}

static const Spot *spot_at(const Lens *lens, int32_t note) {
    return (size_t)fmax(0, note) < lens->flight->cave.spots.count
               ? &lens->flight->cave.spots.items[note < 0 ? 0 : note]
               : NULL;
}

// Exact on each note, where it counts, and ragged between.
static void draw_wall(const Lens *lens, int32_t first, double side) {
    Point points[WALL_NOTES * CRAGS + 2];
    size_t count = 0;
    for (int32_t crag = first * CRAGS; crag < (first + WALL_NOTES) * CRAGS; crag++) {
        const Spot *spot = spot_at(lens, (int32_t)nearest((double)crag / CRAGS));
        const double rough =
            crag % CRAGS ? 0.12 * rng_uniform_at(side < 0, (uint64_t)(crag + 1000LL)) : 0;
        points[count++] =
            point_of(lens, (double)crag / CRAGS, spot ? side * spot->corridor * (1 + rough) : 0);
    }
    lens->pen->path(lens->pen, points, count, PATH_OPEN, LINE(TINT_FAINT, 3));
    const double edge_y = centre_of(lens->rect).y + side * lens->rect.height / 2;
    points[count] = (Point){points[count - 1].x, edge_y};
    points[count + 1] = (Point){points[0].x, edge_y};
    lens->pen->path(lens->pen, points, count + 2, PATH_CLOSED, FILL(TINT_ROCK));
}

static void draw_spot(const Lens *lens, int32_t note, double size) {
    const Spot *spot = spot_at(lens, note);
    const Thing thing = spot && flight_sees(lens->flight, note) ? spot->thing : THING_NONE;
    const Point centre = point_of(lens, note, 0);
    if (thing == THING_MINE || thing_is_coin(thing)) {
        thing_draw(lens->pen, centre, size, thing);
        return;
    }
    pen_disc(lens->pen, centre, (note % NOTES_PER_BEAT ? 0.11 : 0.2) * size, FILL(TINT_FAINT));
    for (int side = -1; side <= 1 && thing_is_hazard(thing); side += 2) {
        const double open = side < 0 ? spot->early : spot->late;
        if (fabs(open) < spot->corridor) {
            draw_hazard(lens->pen, centre.x, point_of(lens, note, side * spot->corridor).y,
                        point_of(lens, note, open).y, size, thing);
        }
    }
}

static void draw_ship(const Lens *lens, double size) {
    Pen *pen = lens->pen;
    const Flight *flight = lens->flight;
    const bool hidden = flight_is_blind(flight, flight->note);
    const Point at =
        point_of(lens, lens->now,
                 hidden ? 0
                        : clamp(flight->height, -lens->rect.height / 2 / lens->note_height,
                                lens->rect.height / 2 / lens->note_height));
    if (hidden) {
        pen_label(pen, at, (Type){round(2.2 * size), TINT_AHEAD, ALIGN_CENTRE, true}, "?");
        return;
    }
    PEN_SHAPE(pen, at, size, PATH_CLOSED, FILL(TINT_GOLD), {-1.5, -0.28}, {-2.6, 0}, {-1.5, 0.28});
    PEN_SHAPE(pen, at, size, PATH_CLOSED, FILL(TINT_AHEAD), {0.7, 0}, {-0.6, -0.42}, {-1.9, -0.9},
              {-1.5, 0}, {-1.9, 0.9}, {-0.6, 0.42});
    pen->oval(pen, (Point){at.x - 0.45 * size, at.y}, (Point){0.4 * size, 0.18 * size}, 0,
              FILL(TINT_PAPER));
    for (int32_t shield = 0; shield < flight->shields; shield++) {
        pen_disc(pen, (Point){at.x - 0.7 * size, at.y}, (1.65 + 0.25 * shield) * size,
                 LINE(TINT_GOOD, 0.1 * size));
    }
}

void cave_draw(Pen *pen, Rect rect, const Flight *flight, double heard_beat) {
    const Lens lens = {pen,
                       flight,
                       rect,
                       flight->fate == FATE_FLYING ? heard_beat * NOTES_PER_BEAT : flight->note,
                       rect.width / (VIEW_NOTES + BEHIND_NOTES),
                       rect.height / 2 / (WIDEST_SHARE * flight->cave.plan.corridor_pct / 100)};
    const int32_t first = (int32_t)floor(lens.now - BEHIND_NOTES) - 1;
    const double size = fmin(0.33 * lens.note_width, 0.09 * rect.height);
    pen->clip(pen, &rect);
    for (int32_t note = (int32_t)fmax(0, first); note < first + WALL_NOTES; note++) {
        if (spot_at(&lens, note) && spot_at(&lens, note)->blind) {
            pen->box(pen,
                     (Rect){round(point_of(&lens, note - 0.5, 0).x), rect.y, ceil(lens.note_width),
                            rect.height},
                     0, FILL(TINT_RULE));
        }
    }
    for (int32_t note = (int32_t)fmax(0, first); note < first + WALL_NOTES; note++) {
        draw_spot(&lens, note, size);
    }
    draw_wall(&lens, first, -1);
    draw_wall(&lens, first, 1);
    draw_ship(&lens, size);
    const Type type = {round(fmax(11, 0.045 * rect.height)), TINT_IVORY, .bold = true};
    pen_label(pen, (Point){rect.x + 8, rect.y + 0.8 * type.size}, type, "early");
    pen_label(pen, (Point){rect.x + 8, rect.y + rect.height - 0.8 * type.size}, type, "late");
    pen->clip(pen, NULL);
}
