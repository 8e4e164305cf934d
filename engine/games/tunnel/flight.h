// One run through a cave. Strokes go in, in time order; the score and the click come out.
#pragma once

#include "engine/base/statistics.h"
#include "engine/games/tunnel/cave.h"
#include "engine/notes/hit.h"
#include "engine/scoring/outage.h"
#include "engine/time/schedule.h"

enum {
    SCRATCHES = 2,
    GRACE_NOTES = 4,
    MAGNET_NOTES = 16,
    MOST_SHIELDS = 2,
    SHOTS_A_COIN = 3,
    NOTE_POINTS = 2,
    GOLD_POINTS = 3, // and one more for each sector
    POISON_POINTS = 25,
    RECENT_STROKES = 7,
    FIRST_NAMED_SECTOR = 3,
};

// What ended a run. A hazard's is its Thing.
typedef enum { FATE_FLYING = THING_NONE, FATE_WALL = THING_COUNT, FATE_CAVE_END, FATE_COUNT } Fate;

const char *fate_name(Fate fate);

typedef enum { NEWS_NONE, NEWS_SCRATCH, NEWS_SHIELDED, NEWS_COLLECTED, NEWS_SHOT } NewsKind;

typedef struct {
    NewsKind kind;
    Thing thing;
    int32_t note;
} News;

// What the missions count.
typedef struct {
    int32_t collected[THING_COUNT];
    int32_t notes, dodged, shot;
} FlightTotals;

typedef struct {
    Cave cave;         // its own, since things go from it
    Schedule schedule; // up to the end of the bar after that of `note`
    TempoMap tempo;
    int32_t eased_from_beat; // of the latest hourglass

    int32_t note; // the one that is open
    bool played;  // it
    double height;
    Fate fate;
    int32_t score, scratches, shields, ammo;
    int32_t grace_until, magnet_until; // notes
    FlightTotals totals;
    Moments offsets_ms;             // of the strokes that steered
    ARRAY(Moments) beat_offsets_ms; // the same for each beat of the cave
    News news;                      // the latest

    Pad pad; // that flies: the last to have played one of the opening notes
    int32_t strokes;
    double stroke_ms;
    double velocities[RECENT_STROKES];
} Flight;

// Each is false when memory runs out. Clean up either way.
bool flight_init(Flight *flight, const Cave *cave);
void flight_cleanup(Flight *flight);

// Closes the notes whose time is over by `ms`. `outages` may be NULL.
bool flight_advance(Flight *flight, double ms, const Outages *outages);
void flight_stroke(Flight *flight, const Hit *hit); // after advancing to it

// A falling stalactite shows only at the last moment.
bool flight_sees(const Flight *flight, int32_t note);
int32_t flight_next_hazard(const Flight *flight);         // in view, as a note; -1 for none
bool flight_is_blind(const Flight *flight, int32_t note); // its height is hidden there
int32_t flight_sector(const Flight *flight);
