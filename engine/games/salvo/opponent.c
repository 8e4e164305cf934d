#include "engine/games/salvo/opponent.h"

#include "engine/games/salvo/odds.h"

#include <math.h>

#define TIE 1e-9
#define PARITY_BONUS 0.15
#define SONAR_WORTH 2.5 // times the best shot's odds, that an area has to hold

const char *const STRENGTH_NAMES[STRENGTH_COUNT] = {"cadet", "captain", "admiral"};

static const int32_t MOST_PINGS[STRENGTH_COUNT] = {1, 3, 12};

Outlook outlook_of(const Duel *duel) {
    const Side side = duel->turn;
    return (Outlook){&duel->shot_maps[side_against(side)], &duel->fleets[side],
                     &duel->shot_maps[side], !duel->moved[side]};
}

// The best of the candidates that it is shown; equals have equal chances.
typedef struct {
    Rng *rng;
    double merit;
    uint64_t equals;
} Choice;

static bool prefers(Choice *choice, double merit) {
    if (choice->equals == 0 || merit > choice->merit + TIE) {
        *choice = (Choice){choice->rng, merit, 1};
        return true;
    }
    return merit >= choice->merit - TIE && rng_next(choice->rng) % ++choice->equals == 0;
}

// Whether a cell lies beside a hit on a ship that is afloat; for the cadet, only the latest shot's.
static bool is_beside_a_hit(Strength strength, const ShotMap *map, Cell cell) {
    const int32_t size = map->size;
    const Cell around[] = {cell % size > 0 ? cell - 1 : -1, cell % size < size - 1 ? cell + 1 : -1,
                           cell - size, cell + size};
    for (int i = 0; i < 4; i++) {
        if (around[i] >= 0 && around[i] < size * size && map->marks[around[i]] == MARK_HIT &&
            (strength != STRENGTH_CADET || around[i] == map->latest)) {
            return true;
        }
    }
    return false;
}

static bool is_lead(Strength strength, const ShotMap *map, Cell cell) {
    return map->marks[cell] == MARK_NONE && map->echoes[cell] != ECHO_WATER &&
           (map->echoes[cell] == ECHO_SHIP || is_beside_a_hit(strength, map, cell));
}

static bool has_lead(Strength strength, const ShotMap *map) {
    bool found = false;
    for (Cell cell = 0; cell < map->size * map->size && !found; cell++) {
        found = is_lead(strength, map, cell);
    }
    return found;
}

// No ship fits between diagonals as far apart as the shortest is long. The likeliest cell alone
// leaves gaps that cost shots later, so the admiral leans to the diagonals with least left to do.
static void favour_parity(const ShotMap *map, double odds[MOST_CELLS]) {
    int32_t shortest = LARGEST_BOARD;
    int32_t open[LARGEST_BOARD] = {0};
    for (int32_t ship = 0; ship < map->count; ship++) {
        shortest =
            !map->sunk[ship] && map->lengths[ship] < shortest ? map->lengths[ship] : shortest;
    }
    for (Cell cell = 0; cell < map->size * map->size; cell++) {
        open[(cell / map->size + cell % map->size) % shortest] += odds[cell] > 0;
    }
    int32_t best = 0;
    for (int32_t diagonal = 1; diagonal < shortest; diagonal++) {
        best = open[diagonal] < open[best] ? diagonal : best;
    }
    for (Cell cell = 0; cell < map->size * map->size; cell++) {
        odds[cell] *=
            (cell / map->size + cell % map->size) % shortest == best ? 1 + PARITY_BONUS : 1;
    }
}

Cell opponent_aim(Strength strength, const ShotMap *enemy, Rng *rng) {
    const bool targets = has_lead(strength, enemy);
    double odds[MOST_CELLS] = {0};
    if (!targets || strength == STRENGTH_ADMIRAL) {
        odds_of(enemy, strength == STRENGTH_ADMIRAL, odds);
    }
    if (!targets && strength == STRENGTH_ADMIRAL) {
        favour_parity(enemy, odds);
    }
    Choice choice = {rng};
    Cell best = 0;
    for (Cell cell = 0; cell < enemy->size * enemy->size; cell++) {
        const double heard = enemy->echoes[cell] == ECHO_SHIP    ? 10
                             : enemy->echoes[cell] == ECHO_WATER ? -10
                                                                 : 0;
        if (enemy->marks[cell] == MARK_NONE && (!targets || is_lead(strength, enemy, cell)) &&
            prefers(&choice, odds[cell] + heard)) {
            best = cell;
        }
    }
    return best;
}

// A ping is worth a turn only while hunting, and where it would read much that is unknown.
static bool choose_ping(Strength strength, const ShotMap *enemy, Rng *rng, Move *move) {
    if (enemy->pings >= MOST_PINGS[strength] || has_lead(strength, enemy)) {
        return false;
    }
    const int32_t size = enemy->size;
    double odds[MOST_CELLS];
    double best_shot = 0;
    Choice choice = {rng};
    odds_of(enemy, false, odds);
    for (Cell centre = 0; centre < size * size; centre++) {
        double area = 0;
        for (int32_t i = 0; i < SONAR_CELLS; i++) {
            area += odds[sonar_cell(size, centre, i)];
        }
        best_shot = fmax(best_shot, odds[centre]);
        if (sonar_cell(size, centre, SONAR_CELLS / 2) == centre && prefers(&choice, area)) {
            *move = (Move){MOVE_SONAR, centre};
        }
    }
    return choice.merit > SONAR_WORTH * best_shot;
}

static int32_t count_echoes(Ship ship, const ShotMap *map, Echo echo) {
    int32_t count = 0;
    for (int32_t i = 0; i < ship.length; i++) {
        count += map->echoes[ship_cell(ship, map->size, i)] == echo;
    }
    return count;
}

// It moves a ship that sonar has found, or its last one, to where the enemy has heard water.
static bool choose_escape(Outlook outlook, Rng *rng, Move *move) {
    const Fleet *own = outlook.own;
    Choice choice = {rng};
    for (int32_t ship = 0; outlook.may_move && ship < own->count; ship++) {
        const bool pressed = count_echoes(own->ships[ship], outlook.exposed, ECHO_SHIP) > 0 ||
                             shot_map_afloat(outlook.exposed) == 1;
        for (int32_t i = 0; pressed && i < 2 * own->size * own->size; i++) {
            const Ship place = {own->ships[ship].length, i / 2, i % 2};
            if (fleet_may_move(own, outlook.exposed, ship, place) &&
                prefers(&choice, (double)(count_echoes(place, outlook.exposed, ECHO_WATER) -
                                          4 * count_echoes(place, outlook.exposed, ECHO_SHIP)) /
                                     place.length)) {
                *move = (Move){MOVE_SHIP, place.bow, ship, place.down};
            }
        }
    }
    return choice.equals > 0;
}

Move opponent_choose(Strength strength, Outlook outlook, Rng *rng) {
    Move move = {0};
    return choose_escape(outlook, rng, &move) || choose_ping(strength, outlook.enemy, rng, &move)
               ? move
               : (Move){MOVE_SHOT, opponent_aim(strength, outlook.enemy, rng)};
}
