#include "engine/games/tunnel/bot.h"

#include "engine/base/maths.h"

// Measured on people: drummers scatter by 14 to 27 ms and sit 10 ms ahead; untrained tappers
// scatter by 4.5% of a beat, which is 30 ms at 90 BPM, and alone run 1.6 to 4.3% fast. The other
// columns are assumptions, graded likewise.
const Bot BOTS[BOT_COUNT] = {
    {"beginner", 30, 4.3, 0.3, 600, 2, 60, 30},
    {"casual", 27, 3, 0.4, 500, 1, 75, 22},
    {"average", 20, 1.6, 0.5, 400, 0.5, 88, 15},
    {"expert", 14, 0.6, 0.6, 300, 0.2, 96, 8},
};
#define LEAD_MS (-10.0)
#define MOTOR_SHARE 0.8 // of the scatter, and so 64% of its variance

#define DECOY_NOTES 0.25 // from its note

enum { PLAIN = 75, ACCENT = 115, TRIGGER_NOTE = 36, SPARE_SHOTS = 2 };

Habits bot_habits(const Bot *bot, double bpm) {
    // Errors of the clock add up until correction holds them, at this variance.
    const double clock_ms =
        bot->scatter_ms * sqrt((1 - square(MOTOR_SHARE)) * bot->correction * (2 - bot->correction));
    return (Habits){.motor_ms = MOTOR_SHARE * bot->scatter_ms,
                    .clock_pct = 100 * clock_ms * bpm / MS_PER_MINUTE,
                    .rush_pct = bot->rush_pct,
                    .lead_ms = LEAD_MS,
                    .correction = bot->correction};
}

typedef struct {
    const Bot *bot;
    Flight *flight;
    Hits *hits;
    Rng rng;
    double latest_ms;
} Pilot;

static bool chance(Pilot *pilot, double pct) {
    return 100 * rng_uniform(&pilot->rng) < pct;
}

static bool strike(Pilot *pilot, Hit hit) {
    pilot->latest_ms = hit.ms = fmax(hit.ms, pilot->latest_ms);
    if (!flight_advance(pilot->flight, hit.ms, NULL)) {
        return false;
    }
    flight_stroke(pilot->flight, &hit);
    return !pilot->hits || ARRAY_PUSH(pilot->hits, hit);
}

// It keeps its last shots for what is worse than a stalactite.
static bool wants_to_fire(const Flight *flight, int32_t note) {
    const int32_t hazard = flight->ammo ? flight_next_hazard(flight) : -1;
    const Thing thing = hazard > note ? flight->cave.spots.items[hazard].thing : THING_NONE;
    return thing != THING_NONE && thing != THING_FALLING &&
           (thing != THING_STALACTITE || flight->ammo > SPARE_SHOTS);
}

// `hit` is where the player would put the note with nothing in the way.
static bool play_note(Pilot *pilot, int32_t note, Hit hit) {
    const Bot *bot = pilot->bot;
    const Flight *flight = pilot->flight;
    if ((size_t)note >= flight->cave.spots.count) {
        return true;
    }
    const Spot *spot = &flight->cave.spots.items[note];
    const double note_ms =
        tempo_map_beat_ms(&flight->tempo, (double)note / NOTES_PER_BEAT) / NOTES_PER_BEAT;
    const bool lapses = chance(pilot, bot->lapse_pct);
    const bool sees =
        !lapses && !spot->gone &&
        note_ms * (spot->thing == THING_FALLING ? WARNING_NOTES : VIEW_NOTES) >= bot->reaction_ms;

    // Half of its lapses drop the note, and the rest play it by habit.
    if ((lapses && chance(pilot, 50)) || (sees && spot->thing == THING_MINE)) {
        return true;
    }
    hit.ms += note_ms * ((sees ? (spot->early + spot->late) / 2 : 0) +
                         (spot->decoy                   ? spot->decoy
                          : spot->thing == THING_CANNON ? spot[-1].decoy
                                                        : 0) *
                             DECOY_NOTES * bot->pull_pct / 100);
    const bool harmful = spot->thing == THING_POISON || spot->thing == THING_DRAIN;
    hit.velocity = sees && thing_is_coin(spot->thing) && chance(pilot, bot->accent_pct) != harmful
                       ? ACCENT
                       : PLAIN;
    if (!strike(pilot, hit)) {
        return false;
    }
    hit.pad = PAD_KICK;
    hit.note = TRIGGER_NOTE;
    hit.ms += note_ms / 8;
    return lapses || !wants_to_fire(flight, note) || strike(pilot, hit);
}

bool bot_fly(const Bot *bot, uint64_t seed, Flight *flight, Hits *hits) {
    Pilot pilot = {bot, flight, hits, {~seed}, -INFINITY};
    Player player = {.habits = bot_habits(bot, flight->cave.plan.bpm), .rng = {seed}};
    Hits beat = {0};
    bool ok = true;
    while (ok && flight->fate == FATE_FLYING) {
        const int32_t first = player.beat * NOTES_PER_BEAT;
        beat.count = 0;
        player.unguided =
            (size_t)first < flight->cave.spots.count && flight->cave.spots.items[first].blind;
        ok = player_play_beat(&player, &flight->schedule, &flight->tempo, &beat);
        for (int32_t i = 0; ok && (size_t)i < beat.count && flight->fate == FATE_FLYING; i++) {
            ok = play_note(&pilot, first + i, beat.items[i]);
        }
        pilot.latest_ms = fmax(pilot.latest_ms, tempo_map_ms(&flight->tempo, player.beat - 1));
        ok = ok && flight_advance(flight, pilot.latest_ms, NULL);
    }
    ARRAY_CLEANUP(&beat);
    return ok;
}
