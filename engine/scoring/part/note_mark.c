#include "engine/scoring/part/note_mark.h"

#include <math.h>

#define GOOD_MS 20.0

PartView part_view_of_plan(const PartPlan *plan) {
    return (PartView){plan, 0, plan->bars * plan->part->metre.beats, NULL, 0, NAN};
}

PartView part_view_of_judgement(const PartJudgement *judgement) {
    const int32_t bar_beats = judgement->plan.part->metre.beats;
    const int32_t bars =
        judgement->notes.count ? (int32_t)ARRAY_LAST(&judgement->notes)->beat / bar_beats + 1 : 0;
    return (PartView){&judgement->plan, 0, bars * bar_beats, judgement, INFINITY, NAN};
}

NoteMark note_mark(const PartJudgement *marks, const PartNote *written, double beat,
                   double marked_beat) {
    if (!marks) {
        return SHOWN_DUE;
    }
    const JudgedNotes *notes = &marks->notes;
    for (size_t i = ARRAY_COUNT_BELOW(notes, JudgedNote, beat, beat);
         i < notes->count && notes->items[i].beat == beat; i++) {
        const JudgedNote *note = &notes->items[i];
        if (note->written == written && note->fate == NOTE_PLAYED) {
            return note->error_ms < -GOOD_MS  ? SHOWN_EARLY
                   : note->error_ms > GOOD_MS ? SHOWN_LATE
                                              : SHOWN_GOOD;
        }
        if (note->written == written && note->fate != NOTE_EXCUSED) {
            return note->fate == NOTE_WRONG_PAD ? SHOWN_WRONG
                   : beat < marked_beat         ? SHOWN_MISSED
                                                : SHOWN_DUE;
        }
    }
    return SHOWN_DUE;
}

int32_t first_mistake_beat(const PartJudgement *judgement) {
    double beat = judgement->extras.count ? judgement->extras.items[0].beat : INFINITY;
    for (size_t i = 0; i < judgement->notes.count; i++) {
        const JudgedNote *note = &judgement->notes.items[i];
        beat = note->fate == NOTE_MISSED || note->fate == NOTE_WRONG_PAD ? fmin(beat, note->beat)
                                                                         : beat;
    }
    return isinf(beat) ? 0 : (int32_t)fmin(beat, part_view_of_judgement(judgement).end_beat - 1);
}
