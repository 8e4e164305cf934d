#include "src/report/part_json.h"

#include <math.h>

// It is played on the snare, but is written as a drum of its own.
static PadName written_pad(const PartNote *note) {
    static const PadName CROSS_STICK = {"cross-stick"};
    return note->pad == PAD_SNARE && note->note == ZONES[ZONE_CROSS_STICK].general_midi
               ? CROSS_STICK
               : pad_name(note->pad);
}

json_t *part_json(const Part *part) {
    json_t *notes = json_array();
    for (const PartNote *note = part->notes.items; note < part->notes.items + part->notes.count;
         note++) {
        json_array_append_new(
            notes,
            json_pack("{so si ss ss ss? ss?}", "beat", json_figure(note->beat), "note", note->note,
                      "pad", written_pad(note).text, "dynamic", DYNAMIC_NAMES[note->dynamic],
                      "ornament", ORNAMENT_NAMES[note->ornament], "hand", HAND_NAMES[note->hand]));
    }
    return json_pack("{so so so si si si so}", "name", json_name(part->name), "title",
                     json_name(part->title), "bpm", json_figure(part->bpm), "beats_per_bar",
                     part->metre.beats, "beat_unit", part->metre.unit, "bars", part->bars, "notes",
                     notes);
}

static json_t *hand_json(const HandFigures *hand) {
    return json_pack("{so so so}", "offset_ms", json_figure(moments_mean(&hand->ms)), "spread_ms",
                     json_figure(moments_deviation(&hand->ms)), "velocity",
                     json_figure(moments_mean(&hand->velocity)));
}

static json_t *notes_json(const JudgedNotes *notes) {
    json_t *list = json_array();
    for (size_t i = 0; i < notes->count; i++) {
        const JudgedNote *note = &notes->items[i];
        json_array_append_new(
            list, json_pack("{so si ss ss so so}", "beat", json_figure(note->beat), "note",
                            note->written->note, "pad", written_pad(note->written).text,
                            "judgement", NOTE_FATE_NAMES[note->fate], "hit",
                            note_is_struck(note) ? json_integer(note->hit) : json_null(),
                            "error_ms", json_figure(note_is_struck(note) ? note->error_ms : NAN)));
    }
    return list;
}

json_t *part_judgement_json(const PartJudgement *judgement) {
    const PartPlan *plan = &judgement->plan;
    if (!plan->part) {
        return json_null();
    }
    json_t *worst = json_array();
    json_t *tempos = json_array();
    json_t *extras = json_array();
    for (int i = 0; i < WORST_BARS && judgement->worst_bars[i]; i++) {
        json_array_append_new(worst, json_integer(judgement->worst_bars[i]));
    }
    for (size_t i = 0; i < judgement->bar_bpm.count; i++) {
        json_array_append_new(tempos, json_figure(judgement->bar_bpm.items[i]));
    }
    for (size_t i = 0; i < judgement->extras.count; i++) {
        json_array_append_new(extras, json_integer(judgement->extras.items[i].hit));
    }
    return json_pack(
        "{so so sb si si si si si so s{so so} so so so so so so so so so}", "name",
        json_name(plan->part->name), "title", json_name(plan->part->title), "free",
        plan->free_bars > 0, "score", judgement->score, "played", judgement->counts[NOTE_PLAYED],
        "missed", judgement->counts[NOTE_MISSED], "wrong_pad", judgement->counts[NOTE_WRONG_PAD],
        "extra", (int)judgement->extras.count, "mean_error_ms",
        json_figure(judgement->mean_error_ms), "hands", "right",
        hand_json(&judgement->hands[HAND_RIGHT]), "left", hand_json(&judgement->hands[HAND_LEFT]),
        "accent_velocity", json_figure(judgement->accent_velocity), "ghost_velocity",
        json_figure(judgement->ghost_velocity), "flam_ms",
        json_figure(moments_mean(&judgement->flam_ms)), "worst_bars", worst, "clean_bpm",
        json_figure(judgement->clean_bpm), "tempo_bpm", json_figure(judgement->free_bpm), "bar_bpm",
        tempos, "extra_hits", extras, "notes", notes_json(&judgement->notes));
}
