#include "src/formats/plan_json.h"

#include "src/formats/text.h"
#include "src/formats/value.h"

#include <math.h>

// A note is [beat, swung beats, held beats, note, dynamic, ornament, hand].
json_t *plan_describe(const PartPlan *plan) {
    const Part *part = plan->part;
    if (!part) {
        return json_null();
    }
    json_t *notes = json_array();
    for (const PartNote *note = part->notes.items; note < part->notes.items + part->notes.count;
         note++) {
        json_array_append_new(notes, json_pack("[f o o i i i i]", note->beat,
                                               json_figure(note->swung_beats),
                                               json_figure(note->held_beats), note->note,
                                               note->dynamic, note->ornament, note->hand));
    }
    return json_pack("{so so sf si si si sb sb si si si ss s[bbbb] so}", "name",
                     json_name(part->name), "title", json_name(part->title), "bpm", part->bpm,
                     "beats_per_bar", part->metre.beats, "beat_unit", part->metre.unit, "bars",
                     part->bars, "keys", part->keys, "level", part->level, "first_bar",
                     plan->first_bar, "loop_bars", plan->bars, "free_bars", plan->free_bars,
                     "guide", GUIDE_NAMES[plan->guide], "given", plan->given[0], plan->given[1],
                     plan->given[2], plan->given[3], "notes", notes);
}

static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

static bool restore_note(json_t *stored, Part *part) {
    double beats[3];
    int marks[4];
    return json_unpack(stored, "[FFFiiii]", &beats[0], &beats[1], &beats[2], &marks[0], &marks[1],
                       &marks[2], &marks[3]) == 0 &&
           beats[0] >= 0 && within(beats[1], 0, fmin(beats[0], MAX_BEATS_PER_BAR)) &&
           within(beats[2], 0, MAX_HELD_BEATS) && within(marks[0], 0, MIDI_NOTES - 1) &&
           within(marks[1], 0, DYNAMIC_COUNT - 1) && within(marks[2], 0, ORNAMENT_COUNT - 1) &&
           within(marks[3], 0, HAND_COUNT - 1) &&
           part_add(part,
                    (PartNote){beats[0], (float)beats[1], (float)beats[2], (uint8_t)marks[0], 0,
                               (uint8_t)marks[1], (uint8_t)marks[2], (uint8_t)marks[3]},
                    &(Fault){0});
}

bool plan_restore(const json_t *description, PartPlan *plan, Part **part) {
    if (!description || json_is_null(description)) {
        return true;
    }
    Part *own = *part = part_new("");
    const char *texts[3];
    int flags[2 + LIMB_COUNT];
    json_t *notes = NULL;
    Fault ignored;
    if (!own ||
        json_unpack((json_t *)description, "{ss ss sF si si si sb sb si si si ss s[bbbb] so}",
                    "name", &texts[0], "title", &texts[1], "bpm", &own->bpm, "beats_per_bar",
                    &own->metre.beats, "beat_unit", &own->metre.unit, "bars", &own->bars, "keys",
                    &flags[0], "level", &flags[1], "first_bar", &plan->first_bar, "loop_bars",
                    &plan->bars, "free_bars", &plan->free_bars, "guide", &texts[2], "given",
                    &flags[2], &flags[3], &flags[4], &flags[5], "notes", &notes) != 0) {
        return false;
    }
    TEXT_CLEAN(own->name, texts[0]);
    TEXT_CLEAN(own->title, texts[1]);
    own->keys = flags[0];
    own->level = flags[1];
    const int guide = value_choice(texts[2], GUIDE_NAMES, GUIDE_KINDS, &ignored);
    bool ok = guide >= 0 && within(own->bpm, MIN_BPM, MAX_BPM) &&
              within(own->metre.beats, 1, MAX_BEATS_PER_BAR) && within(own->metre.unit, 1, 32) &&
              within(plan->free_bars, 0, MAX_BARS);
    for (size_t i = 0; ok && i < json_array_size(notes); i++) {
        ok = restore_note(json_array_get(notes, i), own);
    }
    ok = ok && part_finish(own, &ignored) && within(plan->first_bar, 0, own->bars - 1) &&
         within(plan->bars, 1, own->bars - plan->first_bar);
    for (int limb = 0; limb < LIMB_COUNT; limb++) {
        plan->given[limb] = flags[2 + limb];
    }
    plan->guide = ok ? (Guide)guide : GUIDE_NEVER;
    plan->part = ok ? own : NULL;
    return ok;
}
