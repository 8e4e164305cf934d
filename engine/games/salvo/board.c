#include "engine/games/salvo/board.h"

#include "engine/base/maths.h"

// Each covers about a fifth of its board, as the classic one does.
static const int32_t LENGTHS[LARGEST_BOARD + 1][MOST_SHIPS] = {[6] = {3, 2, 2},
                                                               [7] = {4, 3, 2},
                                                               [8] = {4, 3, 3, 2},
                                                               [9] = {5, 4, 3, 2},
                                                               [10] = {5, 4, 3, 3, 2}};

const char *ship_name(int32_t length) {
    return length == 5   ? "carrier"
           : length == 4 ? "battleship"
           : length == 3 ? "cruiser"
                         : "destroyer";
}

Cell ship_cell(Ship ship, int32_t size, int32_t index) {
    return ship.bow + index * (ship.down ? size : 1);
}

bool ship_fits(Ship ship, int32_t size) {
    return ship.bow >= 0 && ship.bow < size * size &&
           (ship.down ? ship.bow / size : ship.bow % size) + ship.length <= size;
}

int32_t fleet_ship_at(const Fleet *fleet, Cell cell) {
    for (int32_t ship = 0; ship < fleet->count; ship++) {
        for (int32_t i = 0; i < fleet->ships[ship].length; i++) {
            if (ship_cell(fleet->ships[ship], fleet->size, i) == cell) {
                return ship;
            }
        }
    }
    return NO_SHIP;
}

static bool has_room(const Fleet *fleet, int32_t ship, Ship place) {
    bool clear = ship_fits(place, fleet->size);
    for (int32_t i = 0; clear && i < place.length; i++) {
        const int32_t there = fleet_ship_at(fleet, ship_cell(place, fleet->size, i));
        clear = there == NO_SHIP || there == ship;
    }
    return clear;
}

// A clash starts the whole fleet again, so that every legal one is as likely as any other.
Fleet fleet_place(int32_t size, Rng *rng) {
    Fleet fleet = {.size = size};
    while (fleet.count < MOST_SHIPS && LENGTHS[size][fleet.count]) {
        const uint64_t draw = rng_next(rng);
        const Ship ship = {LENGTHS[size][fleet.count], (Cell)(draw / 2 % (uint64_t)(size * size)),
                           draw % 2};
        if (has_room(&fleet, fleet.count, ship)) {
            fleet.ships[fleet.count++] = ship;
        } else if (ship_fits(ship, size)) {
            fleet.count = 0;
        }
    }
    return fleet;
}

static bool is_unshot(Ship ship, const ShotMap *map) {
    bool unshot = true;
    for (int32_t i = 0; i < ship.length; i++) {
        unshot = unshot && map->marks[ship_cell(ship, map->size, i)] == MARK_NONE;
    }
    return unshot;
}

bool fleet_is_whole(const Fleet *fleet, const ShotMap *map, int32_t ship) {
    return ship >= 0 && ship < fleet->count && is_unshot(fleet->ships[ship], map);
}

bool fleet_may_move(const Fleet *fleet, const ShotMap *map, int32_t ship, Ship to) {
    return fleet_is_whole(fleet, map, ship) && to.length == fleet->ships[ship].length &&
           (to.bow != fleet->ships[ship].bow || to.down != fleet->ships[ship].down) &&
           has_room(fleet, ship, to) && is_unshot(to, map);
}

ShotMap shot_map_blank(const Fleet *fleet) {
    ShotMap map = {.size = fleet->size, .count = fleet->count};
    for (int32_t ship = 0; ship < fleet->count; ship++) {
        map.lengths[ship] = fleet->ships[ship].length;
    }
    return map;
}

int32_t shot_map_afloat(const ShotMap *map) {
    int32_t afloat = 0;
    for (int32_t ship = 0; ship < map->count; ship++) {
        afloat += !map->sunk[ship];
    }
    return afloat;
}

int32_t shot_map_hits(const ShotMap *map) {
    int32_t hits = 0;
    for (Cell cell = 0; cell < MOST_CELLS; cell++) {
        hits += map->marks[cell] >= MARK_HIT;
    }
    return hits;
}

int32_t shot_map_cells(const ShotMap *map) {
    int32_t cells = 0;
    for (int32_t ship = 0; ship < map->count; ship++) {
        cells += map->lengths[ship];
    }
    return cells;
}

Cell sonar_cell(int32_t size, Cell centre, int32_t index) {
    const int32_t row = centre / size;
    const int32_t top = (int32_t)clamp(row - 1, 0, size - SONAR_SPAN);
    const int32_t left = (int32_t)clamp(centre % size - 1, 0, size - SONAR_SPAN);
    return (top + index / SONAR_SPAN) * size + left + index % SONAR_SPAN;
}
