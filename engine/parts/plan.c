#include "engine/parts/plan.h"

#include "engine/base/maths.h"

const char *const GUIDE_NAMES[GUIDE_KINDS] = {"never", "first", "always"};

PartPlan plan_of_whole(const Part *part) {
    return (PartPlan){part, 0, part->bars};
}

bool plan_is_whole(const PartPlan *plan) {
    bool whole = plan->bars == plan->part->bars;
    for (int limb = 0; limb < LIMB_COUNT; limb++) {
        whole = whole && !plan->given[limb];
    }
    return whole;
}

static int32_t own_beat(const PartPlan *plan, int64_t beat) {
    const int32_t bar_beats = plan->part->metre.beats;
    return plan->first_bar * bar_beats + wrap(beat + plan->skipped_beats, plan->bars * bar_beats);
}

int32_t plan_bar(const PartPlan *plan, double beat) {
    return own_beat(plan, (int64_t)floor(beat)) / plan->part->metre.beats;
}

BeatNotes plan_notes(const PartPlan *plan, int32_t beat) {
    const Part *part = plan->part;
    if (beat < 0 || (plan->free_bars && beat >= plan->free_bars * part->metre.beats)) {
        return (BeatNotes){part->notes.items};
    }
    const int32_t own = own_beat(plan, beat);
    const size_t first = ARRAY_COUNT_BELOW(&part->notes, PartNote, beat, own);
    return (BeatNotes){part->notes.items + first,
                       ARRAY_COUNT_BELOW(&part->notes, PartNote, beat, own + 1) - first,
                       beat - own};
}

size_t strokes_of_note(const PartNote *note, NoteStroke strokes[MOST_NOTE_STROKES]) {
    static const uint8_t VELOCITIES[DYNAMIC_COUNT] = {80, 38, 114};
    static const NoteStroke OTHERS[ORNAMENT_COUNT][MOST_NOTE_STROKES - 1] = {
        [ORNAMENT_FLAM] = {{-25, 36}},
        [ORNAMENT_DRAG] = {{-70, 34}, {-35, 34}},
        [ORNAMENT_BUZZ] = {{35, 56}, {65, 44}}};
    size_t count = 0;
    for (; count < MOST_NOTE_STROKES - 1 && OTHERS[note->ornament][count].velocity; count++) {
        strokes[count] = OTHERS[note->ornament][count];
    }
    strokes[count] = (NoteStroke){0, VELOCITIES[note->dynamic]};
    return count + 1;
}

NoteCount plan_count(const PartPlan *plan, int32_t bars) {
    NoteCount count = {0};
    for (int32_t beat = 0; beat < bars * plan->part->metre.beats; beat++) {
        const BeatNotes notes = plan_notes(plan, beat);
        for (const PartNote *note = notes.items; note < notes.items + notes.count; note++) {
            if (!plan->given[limb_of(note)]) {
                count.notes++;
                count.strokes += strokes_of_note(note, (NoteStroke[MOST_NOTE_STROKES]){0});
            }
        }
    }
    return count;
}

static bool sounds(const PartPlan *plan, const Schedule *schedule, int32_t beat,
                   const PartNote *note) {
    const bool guided = plan->guide == GUIDE_ALWAYS ||
                        (plan->guide == GUIDE_FIRST && beat < plan->bars * plan->part->metre.beats);
    return (guided || plan->given[limb_of(note)]) && beat < schedule_scored_end_beat(schedule) &&
           !section_is_gap(schedule_section_at(schedule, beat));
}

typedef struct {
    Cue *items;
    size_t count, room;
    int32_t beat;
} BeatCues;

static void insert(BeatCues *cues, double at, MidiMessage message) {
    if (floor(at) != cues->beat || cues->count == cues->room) {
        return;
    }
    Cue *place = &cues->items[cues->count++];
    for (; place > cues->items && place[-1].beat > at; place--) {
        *place = place[-1];
    }
    *place = (Cue){at, CUE_NOTE, .note = {message.status, message.key, message.value}};
}

// A key is let go before a gap, where its end would mark a beat.
static double release_beat(const Schedule *schedule, double start, const PartNote *note) {
    const Section *section = schedule_section_at(schedule, start);
    const double end = start + 0.95 * note->held_beats;
    const bool cut = section == ARRAY_LAST(&schedule->sections) || section_is_gap(section + 1);
    return cut ? fmax(start, fmin(end, section_end_beat(section) - 0.01)) : end;
}

size_t plan_add_cues(const PartPlan *plan, const Schedule *schedule, int32_t beat, Cue *cues,
                     size_t count) {
    if (!plan->part || plan->free_bars) {
        return count;
    }
    const bool keys = plan->part->keys;
    const double beat_ms = MS_PER_MINUTE / schedule_bpm_at(schedule, beat);
    BeatCues merged = {cues, count, count + MAX_GUIDE_CUES, beat};
    // An earlier note may end in this beat, and the grace notes of the next may begin in it.
    for (int32_t from = beat - (keys ? (int32_t)MAX_HELD_BEATS : 1); from <= beat + 1; from++) {
        const BeatNotes notes = plan_notes(plan, from);
        const bool enters = from > beat && section_is_gap(schedule_section_at(schedule, beat));
        for (const PartNote *note = notes.items; note < notes.items + notes.count; note++) {
            NoteStroke strokes[MOST_NOTE_STROKES];
            const double at = note->beat + notes.shift_beats;
            const size_t struck =
                !enters && sounds(plan, schedule, from, note) ? strokes_of_note(note, strokes) : 0;
            for (size_t i = 0; i < struck; i++) {
                insert(&merged, at + strokes[i].after_ms / beat_ms,
                       midi_message(MIDI_NOTE_ON, keys ? 1 : MIDI_DRUM_CHANNEL, note->note,
                                    strokes[i].velocity));
            }
            if (struck && keys) {
                insert(&merged, release_beat(schedule, at, note),
                       midi_message(MIDI_NOTE_OFF, 1, note->note, 0));
            }
        }
    }
    return merged.count;
}

BeatNotes plan_all_notes(const PartPlan *plan) {
    const Part *part = plan->part;
    const size_t first =
        ARRAY_COUNT_BELOW(&part->notes, PartNote, beat, plan->first_bar * part->metre.beats);
    return (BeatNotes){part->notes.items + first,
                       ARRAY_COUNT_BELOW(&part->notes, PartNote, beat,
                                         (plan->first_bar + plan->bars) * part->metre.beats) -
                           first};
}
