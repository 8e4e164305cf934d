#include "engine/games/tunnel/cave.h"

#include "engine/base/capacity.h"
#include "engine/base/maths.h"
#include "engine/base/rng.h"

enum { MOST_BARS = 1024, INTRODUCTION_NOTES = 2 };

typedef struct {
    const TunnelPlan *plan;
    Spot *spots;
    int32_t count;
    Rng rng;
    int32_t first[THING_COUNT]; // the note that introduces each
} Digger;

static int32_t side_of(const Spot *spot) {
    return (spot->late < -spot->early) - (spot->late > -spot->early);
}

static bool has_shadow(Thing thing) {
    return thing == THING_BOULDER || thing == THING_CANNON;
}

// A thing that is about to be placed.
typedef struct {
    Thing thing;
    int32_t note, side;
    int32_t shadow_notes; // 0 for a thing that has none
} Slot;

// Whether `other`, which lies `by` notes after the slot, leaves a player a fair chance at both.
static bool sits_well(Slot slot, const Spot *other, int32_t by) {
    if (!thing_is_hazard(slot.thing)) {
        return true;
    }
    if (slot.shadow_notes && by >= -slot.shadow_notes && by <= 1) {
        return !thing_is_hazard(other->thing) && !other->kept_clear;
    }
    return abs(by) != 1 || !thing_is_hazard(other->thing) ||
           (slot.thing != THING_MINE && side_of(other) != -slot.side);
}

static bool is_fair(const Digger *digger, Slot slot) {
    const Thing thing = slot.thing;
    const int32_t note = slot.note;
    const int32_t floor_notes = (int32_t)digger->plan->things[thing].floor_notes;
    const int32_t reach = floor_notes + slot.shadow_notes + 1;
    const Spot *spot = &digger->spots[note];
    if (note < OPEN_NOTES + slot.shadow_notes || spot->thing != THING_NONE ||
        (spot->kept_clear && thing_is_hazard(thing))) {
        return false;
    }
    for (int32_t at = note > reach ? note - reach : 0; at <= note + reach && at < digger->count;
         at++) {
        const Spot *other = &digger->spots[at];
        if ((other->thing == thing && abs(at - note) < floor_notes) ||
            !sits_well(slot, other, at - note)) {
            return false;
        }
    }
    return true;
}

static void keep_clear(Digger *digger, int32_t from, int32_t last) {
    for (int32_t note = from > 0 ? from : 0; note <= last && note < digger->count; note++) {
        digger->spots[note].kept_clear = true;
    }
}

// Those of their own sector fade in from nothing.
static void narrow(Digger *digger, int32_t from) {
    for (int32_t i = 0; i < NARROWS_NOTES && from + i < digger->count; i++) {
        Spot *spot = &digger->spots[from + i];
        const double sector = plan_sector_at(digger->plan, from + i);
        const double fade = clamp(sector - digger->plan->things[THING_NARROWS].sector, 0, 1);
        const double left = 1 - fade * plan_depth(digger->plan, THING_NARROWS, sector) *
                                    sin(TAU / 2 * (i + 0.5) / NARROWS_NOTES);
        spot->corridor *= left;
        spot->early *= left;
        spot->late *= left;
    }
}

static bool try_place(Digger *digger, Thing thing, int32_t note) {
    const int32_t side = rng_uniform(&digger->rng) < 0.5 ? -1 : 1;
    Spot *spot = &digger->spots[note];
    const int32_t shadow_notes =
        has_shadow(thing) ? plan_shadow_notes(digger->plan, thing, spot->sector) : 0;
    if (!is_fair(digger, (Slot){thing, note, side, shadow_notes})) {
        return false;
    }
    spot->thing = thing;
    if (thing == THING_NARROWS) {
        narrow(digger, note);
    } else if (thing == THING_MINE) {
        keep_clear(digger, note - 1, note + 1);
    } else if (thing_is_hazard(thing)) {
        const double open = 1 - plan_depth(digger->plan, thing, plan_sector_at(digger->plan, note));
        spot->early *= side < 0 || thing == THING_BOULDER ? open : 1;
        spot->late *= side > 0 || thing == THING_BOULDER ? open : 1;
    }
    if (has_shadow(thing)) {
        keep_clear(digger, note - shadow_notes, note + 1);
        for (Spot *before = spot - shadow_notes; before <= spot; before++) {
            before->blind = thing == THING_BOULDER;
            before->decoy = (int8_t)(thing == THING_CANNON && before < spot ? side : 0);
        }
    }
    return true;
}

// A sector opens with its new coins. Its new hazard waits for them and for the end of the calm, so
// a tool always comes before the threat that it answers.
static void introduce(Digger *digger, Thing thing) {
    const TunnelPlan *plan = digger->plan;
    const double sector = plan->things[thing].sector;
    const double progress = thing == THING_MINE    ? 0.5
                            : thing_is_coin(thing) ? 0
                                                   : plan->calm_pct / 100;
    int32_t note = plan_note_at(plan, sector + progress);
    for (int other = THING_SHIELD; other <= THING_GOLD; other++) {
        if (plan->things[other].sector == sector && digger->first[other] < digger->count &&
            digger->first[other] + INTRODUCTION_NOTES > note) {
            note = digger->first[other] + INTRODUCTION_NOTES;
        }
    }
    while (note < digger->count && !try_place(digger, thing, note)) {
        note++;
    }
    digger->first[thing] = note;
    if (thing == THING_MINE) {
        keep_clear(digger, note - ALONE_NOTES, note + ALONE_NOTES);
    }
}

// Slots come at the planned rate, each between half and one and a half of the mean spacing on.
static void scatter(Digger *digger, Thing thing) {
    double wait = 0.5 + rng_uniform(&digger->rng);
    for (int32_t note = digger->first[thing] + 1; note < digger->count; note++) {
        const double seconds = 60 / plan_bpm_at(digger->plan, note) / NOTES_PER_BEAT;
        wait -= seconds * plan_rate(digger->plan, thing, plan_sector_at(digger->plan, note));
        if (wait <= 0) {
            try_place(digger, thing, note);
            wait = fmax(wait, -1) + 0.5 + rng_uniform(&digger->rng);
        }
    }
}

static bool bore(Cave *cave) {
    const TunnelPlan *plan = &cave->plan;
    for (int32_t note = 0;
         note % NOTES_PER_BAR || note == 0 ||
         (note < MOST_BARS * NOTES_PER_BAR && plan_bpm_at(plan, note + NOTES_PER_BAR) <= MAX_BPM);
         note++) {
        const double sector = plan_sector_at(plan, note);
        const double corridor =
            plan->corridor_pct / 100 * pow(1 - plan->tightening_pct / 100, sector);
        if (!ARRAY_PUSH(&cave->spots, (Spot){.sector = (int32_t)sector,
                                             .corridor = corridor,
                                             .early = -corridor,
                                             .late = corridor})) {
            return false;
        }
    }
    return true;
}

bool cave_init(Cave *cave, const TunnelPlan *plan, uint64_t seed) {
    *cave = (Cave){.plan = *plan};
    if (!bore(cave)) {
        return false;
    }
    Digger digger = {&cave->plan, cave->spots.items, (int32_t)cave->spots.count, {seed}};
    for (int thing = 0; thing < THING_COUNT; thing++) {
        digger.first[thing] = digger.count;
    }
    for (int coins = 1; coins >= 0; coins--) {
        for (int thing = THING_NARROWS; thing < THING_COUNT; thing++) {
            if (thing_is_coin((Thing)thing) == coins && plan->things[thing].rate > 0) {
                introduce(&digger, (Thing)thing);
            }
        }
    }
    for (int thing = THING_NARROWS; thing < THING_COUNT; thing++) {
        scatter(&digger, (Thing)thing);
    }
    return true;
}

void cave_cleanup(Cave *cave) {
    ARRAY_CLEANUP(&cave->spots);
}
