#include "engine/games/tunnel/wording.h"

#include "engine/base/maths.h"

#include <math.h>

Phrase phrase_mission(Mission mission) {
    return phrase("%s %d %s", MISSIONS[mission].verb, MISSIONS[mission].goal,
                  MISSIONS[mission].noun);
}

void tunnel_brief(const Exercise *exercise, const MissionProgress *progress, Lines *lines) {
    (void)exercise;
    for (int tier = 0; tier < DAILY_MISSIONS; tier++) {
        const Mission mission = mission_of_day(progress->day, tier);
        const int32_t done = progress->counts[mission];
        lines_add(lines, tier ? "" : "Today",
                  done >= MISSIONS[mission].goal
                      ? phrase("%s: done!", phrase_mission(mission).text)
                      : phrase("%s: %d so far", phrase_mission(mission).text, done));
    }
}

static Phrase phrase_thing(Thing thing) {
    return phrase("%s", thing == THING_FALLING ? "falling stalactite" : THING_NAMES[thing]);
}

Phrase flight_news(const Flight *flight) {
    static const char *const COINS[THING_COUNT] = {
        [THING_GOLD] = "Gold!",
        [THING_HOURGLASS] = "Hourglass: the tempo will ease",
        [THING_SHIELD] = "Shield: it takes one direct hit",
        [THING_AMMO] = "Ammo: fire with another pad",
        [THING_MAGNET] = "Magnet: coins need no accent",
        [THING_BOMB] = "Bomb: the way is clear",
        [THING_POISON] = "Poison! That cost points",
        [THING_DRAIN] = "Drained! Your tools are gone",
    };
    const News news = flight->news;
    switch (news.kind) {
    case NEWS_SCRATCH:
        return phrase("SCRATCH! %s", flight->scratches < SCRATCHES ? "The hull takes one more"
                                                                   : "The next wall is the last");
    case NEWS_SHIELDED:
        return phrase("The shield took a %s", phrase_thing(news.thing).text);
    case NEWS_SHOT:
        return phrase("Shot a %s", phrase_thing(news.thing).text);
    default:
        return phrase("%s", news.kind == NEWS_COLLECTED ? COINS[news.thing] : "");
    }
}

Phrase flight_outcome(const Flight *flight) {
    if (flight->fate == FATE_CAVE_END) {
        return phrase("You flew the whole cave!");
    }
    const Phrase end = flight->fate == FATE_FLYING ? phrase("Stopped")
                       : flight->fate == FATE_WALL
                           ? phrase("Hit the wall")
                           : phrase("Hit a %s", phrase_thing((Thing)flight->fate).text);
    return phrase("%s in sector %d.", end.text, flight_sector(flight));
}

static void add_flight(Lines *lines, const Flight *flight) {
    const double beat = (double)flight->note / NOTES_PER_BEAT;
    const double beat_ms = tempo_map_beat_ms(&flight->tempo, beat);
    if (flight->fate != FATE_FLYING && flight->fate != FATE_CAVE_END) {
        lines_add(lines, "Last note",
                  !flight->played ? phrase("not played")
                  : flight->fate == (Fate)THING_MINE
                      ? phrase("was a rest")
                      : phrase_lateness(flight->height * beat_ms / NOTES_PER_BEAT));
    }
    lines_add(lines, "Flown",
              phrase("%d notes, up to %.0f BPM", flight->totals.notes, MS_PER_MINUTE / beat_ms));
    lines_add(lines, "On the way",
              phrase("%d gold, %d dodged, %d shot", flight->totals.collected[THING_GOLD],
                     flight->totals.dodged, flight->totals.shot));
}

void tunnel_summarise(const ExerciseRun *run, Summary *summary) {
    const Flight *flight = run->state;
    const Moments *offsets = &flight->offsets_ms;
    summary->verdict = flight_outcome(flight);
    summary->advice = offsets->count < NOTES_PER_BAR
                          ? phrase("Play steady eighths, two to a beat, on one pad.")
                          : phrase("On average you were %s, with a spread of %.0f ms.",
                                   phrase_lateness(offsets->mean).text, moments_deviation(offsets));
    add_flight(&summary->figures, flight);
}

const char *const THING_HINTS[THING_COUNT] = {
    [THING_GOLD] = "gold: accent that note",
    [THING_HOURGLASS] = "hourglass: accent it to ease the tempo",
    [THING_SHIELD] = "shield: it takes one direct hit",
    [THING_AMMO] = "ammo: another pad shoots the next hazard",
    [THING_MAGNET] = "magnet: coins come without accents",
    [THING_BOMB] = "bomb: it clears all that is in view",
    [THING_POISON] = "poison: do not accent it",
    [THING_DRAIN] = "drain: do not accent it",
    [THING_STALACTITE] = "stalactite: keep away from its side",
    [THING_FALLING] = "falling stalactite: little warning",
    [THING_MINE] = "mine: a rest, so do not play it",
    [THING_BOULDER] = "boulder: the click drops out before it",
    [THING_CANNON] = "cannon: do not follow its false clicks",
    [THING_NARROWS] = "narrows: the window tightens",
};

Thing flight_new_thing(const Flight *flight) {
    for (int32_t note = flight->note; note <= flight->note + VIEW_NOTES; note++) {
        const Spot *spot = flight_sees(flight, note) ? &flight->cave.spots.items[note] : NULL;
        if (spot && spot->thing != THING_NONE &&
            flight->cave.plan.things[spot->thing].sector == spot->sector) {
            return spot->thing;
        }
    }
    return THING_NONE;
}

Phrase flight_call(const Flight *flight, double heard_beat) {
    enum { NEWS_NOTES = 6 };
    if (flight->fate != FATE_FLYING) {
        return flight_outcome(flight);
    }
    if (flight->news.kind != NEWS_NONE && flight->note - flight->news.note < NEWS_NOTES) {
        return flight_news(flight);
    }
    return heard_beat < -1e-6
               ? phrase("Count-in: %d. Then play eighths",
                        NOTES_PER_BAR / NOTES_PER_BEAT + 1 + (int)floor(heard_beat + 1e-6))
               : phrase("%s", "");
}
