// The rules of the game on paper: whose turn it is, what a move does, and what both sides are told.
#pragma once

#include "engine/games/salvo/board.h"

typedef enum { SIDE_PLAYER, SIDE_OPPONENT, SIDE_NONE } Side;

typedef enum { MOVE_SHOT, MOVE_SONAR, MOVE_SHIP } MoveKind;

typedef struct {
    MoveKind kind;
    Cell cell; // for a ship, its new bow
    int32_t ship;
    bool down;
} Move;

typedef enum {
    OUTCOME_NONE,
    OUTCOME_REFUSED,
    OUTCOME_MISS,
    OUTCOME_HIT,
    OUTCOME_SUNK,
    OUTCOME_PINGED,
    OUTCOME_MOVED
} Outcome;

typedef struct {
    Outcome outcome;
    Cell cell;     // none for a ship that moved: the other side learns only that one has
    int32_t count; // the length of a ship that sank, or the ship's cells that a ping found
} Report;

typedef struct {
    Fleet fleets[SIDE_NONE];
    ShotMap shot_maps[SIDE_NONE]; // each of that side's fleet, as the other side knows it
    bool moved[SIDE_NONE];
    Side turn, winner;
} Duel;

static inline Side side_against(Side side) {
    return side == SIDE_PLAYER ? SIDE_OPPONENT : SIDE_PLAYER;
}

Duel duel_start(int32_t size, Rng *rng);

// Places the player's fleet anew. Only before their first move.
bool duel_may_reshuffle(const Duel *duel);
bool duel_reshuffle(Duel *duel, Rng *rng);

// Plays for the side whose turn it is. A refused move and a ship's move keep the turn.
Report duel_play(Duel *duel, Move move);
