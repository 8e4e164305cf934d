// The simulated player at the controls. Its skills are fixed: it is the game that is tuned.
#pragma once

#include "engine/exercise/player.h"
#include "engine/games/tunnel/flight.h"

typedef struct {
    const char *name;
    double scatter_ms; // of its strokes about the click, at the opening tempo
    double rush_pct;   // with no click
    double correction; // the share of its error that it makes up on each beat
    double reaction_ms;
    double lapse_pct;  // of notes on which it is not attending
    double accent_pct; // of accents, and of notes not to accent, that it gets right
    double pull_pct;   // of the way to a decoy that it is drawn
} Bot;

enum { BOT_BEGINNER, BOT_CASUAL, BOT_AVERAGE, BOT_EXPERT, BOT_COUNT };

extern const Bot BOTS[BOT_COUNT];

Habits bot_habits(const Bot *bot, double bpm);

// Plays a new flight to its end, and appends the strokes to `hits` unless that is NULL. False when
// memory runs out.
bool bot_fly(const Bot *bot, uint64_t seed, Flight *flight, Hits *hits);
