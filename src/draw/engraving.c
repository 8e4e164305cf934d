#include "src/draw/engraving.h"

#include "engine/base/maths.h"

// The slots of one beat, and the notes on each.
typedef struct {
    int32_t steps;
    BeatNotes slots[MOST_STEPS];
} Slots;

static double place_in_beat(const PartNote *note) {
    return note->beat - note->swung_beats - floor(note->beat);
}

// A part that was played in by hand is written on the coarsest grid that is near enough.
static int32_t nearest_steps(BeatNotes notes) {
    static const int32_t STEPS[] = {2, 4, 3, 6};
    for (size_t s = 0; s < COUNT_OF(STEPS); s++) {
        double worst = 0;
        for (size_t i = 0; i < notes.count; i++) {
            worst = fmax(worst, fabs(remainder(place_in_beat(&notes.items[i]), 1.0 / STEPS[s])));
        }
        if (worst < 0.07) {
            return STEPS[s];
        }
    }
    return 8;
}

// It gets the notes that are nearer to its slots than to another beat's, so also an early one.
static Slots slots_of(const PartPlan *plan, int32_t beat) {
    const BeatNotes own = plan_notes(plan, beat);
    const Part *part = plan->part;
    const double start = beat - own.shift_beats;
    const size_t first = ARRAY_COUNT_BELOW(&part->notes, PartNote, beat, start - 0.06);
    const BeatNotes notes = {part->notes.items + first,
                             ARRAY_COUNT_BELOW(&part->notes, PartNote, beat, start + 0.94) - first,
                             own.shift_beats};
    Slots slots = {part_steps_per_beat(notes.items, notes.count)};
    slots.steps = slots.steps ? slots.steps : nearest_steps(notes);
    for (const PartNote *note = notes.items; note < notes.items + notes.count; note++) {
        BeatNotes *slot = &slots.slots[(size_t)clamp(
            round((note->beat - note->swung_beats - start) * slots.steps), 0, slots.steps - 1)];
        *slot = (BeatNotes){slot->count ? slot->items : note, slot->count + 1, notes.shift_beats};
    }
    return slots;
}

// Even slots, of which each is written with so many flags.
typedef struct {
    const BeatNotes *slots;
    int32_t count, stride; // every `stride`th of them is used
    double beat, beats;
    int32_t flags, group;
    bool slot_by_slot; // as a shuffle is written: no note is longer than its slot
} Run;

static void write_run(Engraving *engraving, const Run *run) {
    for (int32_t slot = 0; slot < run->count;) {
        int32_t free_slots = 1;
        while (!run->slot_by_slot && slot + free_slots < run->count &&
               run->slots[(size_t)(slot + free_slots) * (size_t)run->stride].count == 0) {
            free_slots++;
        }
        Chord chord = {run->beat + run->beats * slot / run->count, run->flags, false, run->group,
                       run->slots[(size_t)slot * (size_t)run->stride]};
        int32_t length = 1;
        for (; 2 * length <= free_slots; length *= 2) {
            chord.flags--;
        }
        chord.dotted = length > 1 && free_slots >= length + length / 2;
        engraving->chords[engraving->chord_count++] = chord;
        slot += length + (chord.dotted ? length / 2 : 0);
    }
}

static bool is_tuplet(int32_t count) {
    return (count & (count - 1)) != 0;
}

// Of a beat or half of one, in the fewest slots that hold its notes.
static void write_cell(Engraving *engraving, Run run) {
    for (int32_t by = 3; by >= 2; by--) {
        bool fits = run.count % by == 0;
        for (int32_t slot = 0; fits && slot < run.count; slot++) {
            fits = slot % by == 0 || run.slots[(size_t)slot * (size_t)run.stride].count == 0;
        }
        run.count /= fits ? by : 1;
        run.stride *= fits ? by : 1;
    }
    run.flags += (int32_t)floor(log2(run.count));
    run.slot_by_slot = run.count == 3;
    const size_t first = engraving->chord_count;
    write_run(engraving, &run);
    if (is_tuplet(run.count)) {
        // Six slots of which some are joined in pairs are a triplet with a doubled stroke.
        bool on_thirds = run.count == 6 && engraving->chord_count - first < 6;
        for (int32_t slot = 0; on_thirds && slot < run.count; slot += 2) {
            on_thirds = run.slots[(size_t)slot * (size_t)run.stride].count > 0;
        }
        engraving->tuplets[engraving->tuplet_count++] =
            (Tuplet){first, engraving->chord_count - 1, on_thirds ? 3 : run.count};
    }
}

// Six slots are a sextuplet if both halves need them, and otherwise each half is its own.
static void write_beat(Engraving *engraving, const Slots *slots, Run run) {
    const BeatNotes *at = slots->slots;
    const bool sextuplet =
        slots->steps == 6 && at[1].count + at[2].count > 0 && at[4].count + at[5].count > 0;
    const int32_t cells = slots->steps % 6 == 0 && !sextuplet ? 2 : 1;
    for (int32_t cell = 0; cell < cells; cell++) {
        write_cell(engraving,
                   (Run){at + cell * slots->steps / cells, slots->steps / cells, 1,
                         run.beat + 0.5 * cell, 1.0 / cells, run.flags + cells - 1, run.group});
    }
}

enum { MOST_GROUP_BEATS = 3 };

static void write_group(Engraving *engraving, const PartPlan *plan, int32_t bar, int32_t first,
                        int32_t beats) {
    const Metre metre = plan->part->metre;
    Slots slots[MOST_GROUP_BEATS];
    Run run = {.stride = 1,
               .beat = first,
               .beats = beats,
               .flags = (int32_t)log2(metre.unit) - 2,
               .group = first};
    int32_t steps = 1;
    bool has_tuplet = false;
    for (int32_t i = 0; i < beats; i++) {
        slots[i] = slots_of(plan, bar * metre.beats + first + i);
        steps = slots[i].steps > steps ? slots[i].steps : steps;
        has_tuplet = has_tuplet || is_tuplet(slots[i].steps);
    }
    BeatNotes joined[MOST_GROUP_BEATS * MOST_STEPS] = {0};
    for (int32_t i = 0; i < beats; i++) {
        run.beat = first + (has_tuplet ? i : 0);
        if (has_tuplet) {
            write_beat(engraving, &slots[i], run);
        }
        for (int32_t slot = 0; slot < slots[i].steps; slot++) {
            joined[i * steps + slot * steps / slots[i].steps] = slots[i].slots[slot];
        }
    }
    if (!has_tuplet) {
        run.slots = joined;
        run.count = beats * steps;
        run.flags += (int32_t)log2(steps);
        write_run(engraving, &run);
    }
}

// Eighths go in threes where they can, and otherwise in twos with a three at the end.
static int32_t group_beats(Metre metre, int32_t first) {
    const int32_t left = metre.beats - first;
    return metre.unit < 8 || left == 1 ? 1 : metre.beats % 3 == 0 || left == 3 ? 3 : 2;
}

void engrave_bar(Engraving *engraving, const PartPlan *plan, int32_t bar) {
    const Metre metre = plan->part->metre;
    engraving->chord_count = engraving->tuplet_count = 0;
    for (int32_t first = 0; first < metre.beats; first += group_beats(metre, first)) {
        write_group(engraving, plan, bar, first, group_beats(metre, first));
    }
    size_t notes = 0;
    for (size_t i = 0; i < engraving->chord_count; i++) {
        notes += engraving->chords[i].notes.count;
    }
    engraving->chord_count = notes ? engraving->chord_count : 0;
}
