#include "engine/games/salvo/duel.h"

Duel duel_start(int32_t size, Rng *rng) {
    Duel duel = {.turn = SIDE_PLAYER, .winner = SIDE_NONE};
    for (int side = 0; side < SIDE_NONE; side++) {
        duel.fleets[side] = fleet_place(size, rng);
        duel.shot_maps[side] = shot_map_blank(&duel.fleets[side]);
    }
    return duel;
}

bool duel_may_reshuffle(const Duel *duel) {
    const ShotMap *map = &duel->shot_maps[SIDE_OPPONENT];
    return map->shots + map->pings == 0 && !duel->moved[SIDE_PLAYER];
}

bool duel_reshuffle(Duel *duel, Rng *rng) {
    const bool may = duel_may_reshuffle(duel);
    if (may) {
        duel->fleets[SIDE_PLAYER] = fleet_place(duel->fleets[SIDE_PLAYER].size, rng);
    }
    return may;
}

static Report shoot(const Fleet *fleet, ShotMap *map, Cell cell) {
    if (map->marks[cell] != MARK_NONE) {
        return (Report){OUTCOME_REFUSED, cell};
    }
    const int32_t struck = fleet_ship_at(fleet, cell);
    map->shots++;
    map->latest = cell;
    map->marks[cell] = struck == NO_SHIP ? MARK_MISS : MARK_HIT;
    if (struck == NO_SHIP) {
        return (Report){OUTCOME_MISS, cell};
    }
    const Ship ship = fleet->ships[struck];
    for (int32_t i = 0; i < ship.length; i++) {
        if (map->marks[ship_cell(ship, fleet->size, i)] == MARK_NONE) {
            return (Report){OUTCOME_HIT, cell};
        }
    }
    for (int32_t i = 0; i < ship.length; i++) {
        map->marks[ship_cell(ship, fleet->size, i)] = MARK_SUNK;
    }
    map->sunk[struck] = true;
    return (Report){OUTCOME_SUNK, cell, ship.length};
}

static Report ping(const Fleet *fleet, ShotMap *map, Cell centre) {
    Report report = {OUTCOME_PINGED, centre};
    for (int32_t i = 0; i < SONAR_CELLS; i++) {
        const Cell cell = sonar_cell(fleet->size, centre, i);
        map->echoes[cell] = fleet_ship_at(fleet, cell) == NO_SHIP ? ECHO_WATER : ECHO_SHIP;
        report.count += map->echoes[cell] == ECHO_SHIP && map->marks[cell] == MARK_NONE;
    }
    map->pings++;
    return report;
}

static Report move_ship(Duel *duel, Move move) {
    Fleet *fleet = &duel->fleets[duel->turn];
    ShotMap *map = &duel->shot_maps[duel->turn];
    if (duel->moved[duel->turn] || !fleet_is_whole(fleet, map, move.ship)) {
        return (Report){OUTCOME_REFUSED};
    }
    const Ship place = {fleet->ships[move.ship].length, move.cell, move.down};
    if (!fleet_may_move(fleet, map, move.ship, place)) {
        return (Report){OUTCOME_REFUSED};
    }
    fleet->ships[move.ship] = place;
    duel->moved[duel->turn] = true;
    for (Cell cell = 0; cell < MOST_CELLS; cell++) {
        map->echoes[cell] = map->echoes[cell] == ECHO_NONE    ? ECHO_NONE
                            : map->echoes[cell] == ECHO_WATER ? ECHO_STALE_WATER
                                                              : ECHO_STALE_SHIP;
    }
    return (Report){OUTCOME_MOVED};
}

Report duel_play(Duel *duel, Move move) {
    const Side target = side_against(duel->turn);
    ShotMap *map = &duel->shot_maps[target];
    if (duel->winner != SIDE_NONE || move.cell < 0 || move.cell >= map->size * map->size) {
        return (Report){OUTCOME_REFUSED};
    }
    if (move.kind == MOVE_SHIP) {
        return move_ship(duel, move);
    }
    const Report report =
        (move.kind == MOVE_SHOT ? shoot : ping)(&duel->fleets[target], map, move.cell);
    if (shot_map_afloat(map) == 0) {
        duel->winner = duel->turn;
    } else if (report.outcome != OUTCOME_REFUSED) {
        duel->turn = target;
    }
    return report;
}
