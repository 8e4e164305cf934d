#include "engine/games/salvo/odds.h"

#include <string.h>

// One ship has moved, and it may be any.
#define STALE_WATER_WEIGHT 0.3
#define STALE_SHIP_WEIGHT 4.0

#define FIRST_PULL 20.0
#define LEAST_ODDS 1e-4 // so that no pull is infinite

enum { PASSES = 4 };

typedef double Map[MOST_CELLS];

static bool is_claimed(const ShotMap *map, Cell cell) {
    return map->marks[cell] == MARK_HIT ||
           (map->marks[cell] == MARK_NONE && map->echoes[cell] == ECHO_SHIP);
}

static double weight_of(const ShotMap *map, Cell cell, bool explains) {
    static const double BY_ECHO[] = {1, 0, 1, STALE_WATER_WEIGHT, STALE_SHIP_WEIGHT};
    if (is_claimed(map, cell)) {
        return explains ? FIRST_PULL : 1;
    }
    return map->marks[cell] == MARK_NONE ? BY_ECHO[map->echoes[cell]] : 0;
}

// Where one ship lies, if each place is as likely as the product of its cells' weights.
static void spread_ship(const ShotMap *map, int32_t length, const Map weights, Map cover) {
    const int32_t size = map->size;
    double total = 0;
    memset(cover, 0, sizeof(Map));
    for (int32_t line = 0; line < 2 * size; line++) {
        const int32_t stride = line < size ? 1 : size;
        const Cell start = line < size ? line * size : line - size;
        for (Cell bow = start; bow <= start + (size - length) * stride; bow += stride) {
            double weight = 1;
            bool afloat = false;
            for (Cell cell = bow; cell < bow + length * stride && weight > 0; cell += stride) {
                weight *= weights[cell];
                afloat = afloat || map->marks[cell] == MARK_NONE;
            }
            for (Cell cell = bow; afloat && weight > 0 && cell < bow + length * stride;
                 cell += stride) {
                cover[cell] += weight;
            }
            total += afloat ? weight : 0;
        }
    }
    for (Cell cell = 0; total > 0 && cell < size * size; cell++) {
        cover[cell] /= total;
    }
}

// Exactly one ship lies on a claimed cell, so it pulls on each as hard as the others are unlikely
// to be there. Taking the ships in turn a few times settles that (belief propagation).
static void set_pulls(const ShotMap *map, int32_t ship, Map weights[], Map covers[]) {
    for (Cell cell = 0; cell < map->size * map->size; cell++) {
        if (!is_claimed(map, cell)) {
            continue;
        }
        double others = LEAST_ODDS;
        for (int32_t other = 0; other < map->count; other++) {
            others += other == ship ? 0
                                    : covers[other][cell] / (1 + LEAST_ODDS - covers[other][cell]) /
                                          weights[other][cell];
        }
        weights[ship][cell] = 1 / others;
    }
}

void odds_of(const ShotMap *map, bool explains, double odds[MOST_CELLS]) {
    Map weights[MOST_SHIPS] = {0};
    Map covers[MOST_SHIPS] = {0};
    int passes = 1;
    for (Cell cell = 0; cell < map->size * map->size; cell++) {
        passes = explains && is_claimed(map, cell) ? PASSES : passes;
        for (int32_t ship = 0; ship < map->count; ship++) {
            weights[ship][cell] = weight_of(map, cell, explains);
        }
    }
    for (int turn = 0; turn < passes * map->count; turn++) {
        const int32_t ship = turn % map->count;
        if (!map->sunk[ship]) {
            if (turn >= map->count) {
                set_pulls(map, ship, weights, covers);
            }
            spread_ship(map, map->lengths[ship], weights[ship], covers[ship]);
        }
    }
    for (Cell cell = 0; cell < MOST_CELLS; cell++) {
        odds[cell] = 0;
        for (int32_t ship = 0; ship < map->count && map->marks[cell] == MARK_NONE; ship++) {
            odds[cell] += covers[ship][cell];
        }
    }
}
