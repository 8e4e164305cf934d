#include "engine/games/tunnel/flight.h"

#include "engine/base/maths.h"
#include "engine/base/statistics.h"

#define FLAM_MS 40.0 // strokes this close are one
#define ACCENT_RATIO 1.2
#define EASED_SHARE 0.06

enum { BAR_BEATS = NOTES_PER_BAR / NOTES_PER_BEAT, EASED_BEATS = 4 * BAR_BEATS, ACCENT_STEP = 12 };

const char *fate_name(Fate fate) {
    return fate == FATE_WALL       ? "wall"
           : fate == FATE_CAVE_END ? "end of the cave"
                                   : THING_NAMES[fate];
}

// An hourglass takes a bar to ease the tempo, holds it for two, and takes one to let go.
static double bpm_at(const Flight *flight, int32_t beat) {
    const double since = beat - flight->eased_from_beat;
    const double ease = clamp(fmin(since, EASED_BEATS - since) / BAR_BEATS, 0, 1);
    return clamp(plan_bpm_at(&flight->cave.plan, beat * NOTES_PER_BEAT) * (1 - EASED_SHARE * ease),
                 MIN_BPM, MAX_BPM);
}

// Thirty-seconds, so that a decoy can fall just beside a note.
static Pattern clicks_of(const Flight *flight, int32_t first_note) {
    enum { STEPS = MAX_STEPS_PER_BEAT / NOTES_PER_BEAT };
    Pattern pattern = {.length = BAR_BEATS};
    for (int32_t i = 0; i < NOTES_PER_BAR; i++) {
        const Spot *spot = &flight->cave.spots.items[first_note + i];
        const bool last = (size_t)first_note + (size_t)i + 1 == flight->cave.spots.count;
        PatternBeat *beat = &pattern.beats[i / NOTES_PER_BEAT];
        uint8_t *steps = beat->sounds + (size_t)(i % NOTES_PER_BEAT) * STEPS;
        const ClickLevel level = i % NOTES_PER_BEAT ? CLICK_SOFT : i ? CLICK_BEAT : CLICK_ACCENT;
        beat->steps = MAX_STEPS_PER_BEAT;
        steps[0] = (uint8_t)(spot->blind ? CLICK_NONE : level);
        steps[1] = spot->decoy > 0 ? CLICK_BEAT : CLICK_NONE;
        steps[STEPS - 1] = !last && spot[1].decoy < 0 ? CLICK_BEAT : CLICK_NONE;
    }
    return pattern;
}

// A bar is settled a whole bar before it is played, which gives the driver time to queue it.
static bool lay_bars(Flight *flight) {
    const int32_t wanted = (flight->note / NOTES_PER_BAR + 2) * BAR_BEATS;
    for (int32_t beat = schedule_end_beat(&flight->schedule); beat < wanted; beat += BAR_BEATS) {
        Section bar = {.kind = SECTION_CLICK,
                       .beats = BAR_BEATS,
                       .metre = {BAR_BEATS, 4},
                       .bpm = bpm_at(flight, beat),
                       .end_bpm = bpm_at(flight, beat + BAR_BEATS - 1),
                       .grid = {NOTES_PER_BEAT, 0.5}};
        if ((size_t)beat * NOTES_PER_BEAT < flight->cave.spots.count) {
            bar.pattern = clicks_of(flight, beat * NOTES_PER_BEAT);
        }
        if (!schedule_append(&flight->schedule, bar) ||
            !schedule_map_tempo(&flight->schedule, beat, &flight->tempo)) {
            return false;
        }
    }
    return true;
}

bool flight_init(Flight *flight, const Cave *cave) {
    *flight = (Flight){.cave.plan = cave->plan, .eased_from_beat = -EASED_BEATS};
    const Section count_in = {.kind = SECTION_COUNT_IN,
                              .beats = BAR_BEATS,
                              .metre = {BAR_BEATS, 4},
                              .bpm = cave->plan.bpm,
                              .end_bpm = cave->plan.bpm,
                              .grid.swing = 0.5};
    const size_t beats = cave->spots.count / NOTES_PER_BEAT + 1;
    flight->beat_offsets_ms.items = calloc(beats, sizeof(Moments));
    flight->beat_offsets_ms.count = flight->beat_offsets_ms.capacity = beats;
    return flight->beat_offsets_ms.items && ARRAY_COPY(&flight->cave.spots, &cave->spots) &&
           schedule_append(&flight->schedule, count_in) &&
           schedule_map_tempo(&flight->schedule, -BAR_BEATS, &flight->tempo) && lay_bars(flight);
}

void flight_cleanup(Flight *flight) {
    cave_cleanup(&flight->cave);
    schedule_cleanup(&flight->schedule);
    ARRAY_CLEANUP(&flight->tempo);
    ARRAY_CLEANUP(&flight->beat_offsets_ms);
}

static double ms_at(const Flight *flight, double note) {
    return tempo_map_ms(&flight->tempo, note / NOTES_PER_BEAT);
}

static Spot *open_spot(const Flight *flight) {
    return &flight->cave.spots.items[flight->note];
}

int32_t flight_sector(const Flight *flight) {
    return open_spot(flight)->sector;
}

bool flight_sees(const Flight *flight, int32_t note) {
    if (note < 0 || (size_t)note >= flight->cave.spots.count) {
        return false;
    }
    const Spot *spot = &flight->cave.spots.items[note];
    return !spot->gone &&
           note - flight->note <= (spot->thing == THING_FALLING ? WARNING_NOTES : VIEW_NOTES);
}

int32_t flight_next_hazard(const Flight *flight) {
    for (int32_t note = flight->note + flight->played; note <= flight->note + VIEW_NOTES; note++) {
        if (flight_sees(flight, note) && thing_is_hazard(flight->cave.spots.items[note].thing)) {
            return note;
        }
    }
    return -1;
}

bool flight_is_blind(const Flight *flight, int32_t note) {
    const Spot *spot = &flight->cave.spots.items[note];
    while (spot->blind && spot->thing != THING_BOULDER) {
        spot++;
    }
    return spot->blind && !spot->gone;
}

static void tell(Flight *flight, NewsKind kind, Thing thing) {
    flight->news = (News){kind, thing, flight->note};
}

static void touch_wall(Flight *flight) {
    if (flight->note >= flight->grace_until) {
        if (flight->scratches == SCRATCHES) {
            flight->fate = FATE_WALL;
            return;
        }
        flight->scratches++;
        flight->grace_until = flight->note + 1 + GRACE_NOTES;
        tell(flight, NEWS_SCRATCH, THING_NONE);
    }
    flight->height = 0;
}

static void take_direct_hit(Flight *flight, Spot *spot) {
    if (flight->shields == 0) {
        flight->fate = (Fate)spot->thing;
        return;
    }
    flight->shields--;
    flight->height = 0;
    spot->gone = true;
    tell(flight, NEWS_SHIELDED, spot->thing);
}

static void fire(Flight *flight) {
    const int32_t note = flight_next_hazard(flight);
    if (flight->ammo > 0 && note >= 0) {
        flight->ammo--;
        flight->totals.shot++;
        flight->cave.spots.items[note].gone = true;
        tell(flight, NEWS_SHOT, flight->cave.spots.items[note].thing);
    }
}

static void bomb(Flight *flight) {
    for (int32_t note = flight->note; note <= flight->note + VIEW_NOTES; note++) {
        if (flight_sees(flight, note) && thing_is_hazard(flight->cave.spots.items[note].thing)) {
            flight->cave.spots.items[note].gone = true;
        }
    }
}

static void collect(Flight *flight, Spot *spot) {
    const int32_t next_beat = schedule_end_beat(&flight->schedule);
    spot->gone = true;
    flight->totals.collected[spot->thing]++;
    tell(flight, NEWS_COLLECTED, spot->thing);
    switch (spot->thing) {
    case THING_GOLD:
        flight->score += GOLD_POINTS + spot->sector;
        break;
    case THING_HOURGLASS:
        // One that is taken while another runs is spent, or the tempo would jump.
        flight->eased_from_beat = next_beat >= flight->eased_from_beat + EASED_BEATS
                                      ? next_beat
                                      : flight->eased_from_beat;
        break;
    case THING_SHIELD:
        flight->shields += flight->shields < MOST_SHIELDS;
        break;
    case THING_AMMO:
        flight->ammo += SHOTS_A_COIN;
        break;
    case THING_MAGNET:
        flight->magnet_until = flight->note + 1 + MAGNET_NOTES;
        break;
    case THING_BOMB:
        bomb(flight);
        break;
    case THING_POISON:
        flight->score = flight->score > POISON_POINTS ? flight->score - POISON_POINTS : 0;
        break;
    default:
        flight->shields = flight->ammo = flight->magnet_until = 0;
    }
}

static void pass(Flight *flight, const Spot *spot) {
    flight->score += NOTE_POINTS;
    flight->totals.notes++;
    flight->totals.dodged += thing_is_hazard(spot->thing) && !spot->gone;
}

// An accent stands out from this player's own recent strokes, so no kit needs setting up for it.
static bool note_velocity(Flight *flight, uint8_t velocity) {
    double recent[RECENT_STROKES];
    memcpy(recent, flight->velocities, sizeof recent);
    const double usual = median(
        recent, (size_t)(flight->strokes < RECENT_STROKES ? flight->strokes : RECENT_STROKES));
    flight->velocities[flight->strokes++ % RECENT_STROKES] = velocity;
    return velocity >= usual * ACCENT_RATIO && velocity >= usual + ACCENT_STEP;
}

static void steer(Flight *flight, double height, bool accent) {
    Spot *spot = open_spot(flight);
    const bool first = !flight->played;
    const bool cut = (height < spot->early && spot->early > -spot->corridor) ||
                     (height > spot->late && spot->late < spot->corridor);
    flight->played = true;
    flight->height = height;
    if (!spot->gone && (cut || spot->thing == THING_MINE)) {
        take_direct_hit(flight, spot);
    } else if (fabs(height) > spot->corridor) {
        touch_wall(flight);
    } else if (first) {
        const bool drawn = flight->note < flight->magnet_until && spot->thing != THING_POISON &&
                           spot->thing != THING_DRAIN;
        pass(flight, spot);
        if (thing_is_coin(spot->thing) && (accent || drawn)) {
            collect(flight, spot);
        } else if (accent) {
            fire(flight); // so that one pad is enough
        }
    }
}

void flight_stroke(Flight *flight, const Hit *hit) {
    if (flight->fate != FATE_FLYING ||
        (flight->strokes && hit->pad == flight->pad && hit->ms - flight->stroke_ms < FLAM_MS)) {
        return;
    }
    // So a count-in on another pad does no harm, and in a groove it is the eighths that fly.
    const bool takes_over = flight->strokes == 0 || (flight->note < OPEN_NOTES && !flight->played);
    if (hit->pad != flight->pad && !takes_over) {
        fire(flight);
        return;
    }
    flight->pad = hit->pad;
    flight->stroke_ms = hit->ms;
    const bool accent = note_velocity(flight, hit->velocity);
    const double height = tempo_map_beat(&flight->tempo, hit->ms) * NOTES_PER_BEAT - flight->note;
    if (height >= -0.5) { // and otherwise it is still the count-in
        const double offset_ms = hit->ms - ms_at(flight, flight->note);
        moments_add(&flight->offsets_ms, offset_ms);
        moments_add(&flight->beat_offsets_ms.items[flight->note / NOTES_PER_BEAT], offset_ms);
        steer(flight, height, accent);
    }
}

bool flight_advance(Flight *flight, double ms, const Outages *outages) {
    while (flight->fate == FATE_FLYING && ms_at(flight, flight->note + 0.5) <= ms) {
        const Spot *spot = open_spot(flight);
        if (!flight->played && spot->thing == THING_MINE) {
            pass(flight, spot);
        } else if (!flight->played && !outages_touch(outages, ms_at(flight, flight->note - 0.5),
                                                     ms_at(flight, flight->note + 0.5))) {
            touch_wall(flight);
        }
        if (flight->fate == FATE_FLYING && (size_t)flight->note + 1 == flight->cave.spots.count) {
            flight->fate = FATE_CAVE_END;
        }
        if (flight->fate == FATE_FLYING) {
            flight->note++;
            flight->played = false;
        }
        if (!lay_bars(flight)) {
            return false;
        }
    }
    return true;
}
