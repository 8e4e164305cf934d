// What has become of the notes of a part so far.
#include "engine/scoring/part/judge.h"
#include "src/app/inside.h"

#include <math.h>

#define PATIENCE_BEATS 0.3 // before a note is shown as missed

enum { RECENT_BARS = 5 }; // more than a line of them

void room_forget_marks(Room *room) {
    part_judgement_cleanup(&room->marks);
    room->marks = (PartJudgement){0};
    room->marked_beat = 0;
    room->marked_messages = SIZE_MAX;
}

// Under the click only the latest bars matter, so the cost does not grow with the round.
static void match(Room *room, const Take *take, int32_t from_beat, int32_t until_beat) {
    Hits hits = {0};
    const Performance performance = take_performance(take, &hits);
    part_judgement_cleanup(&room->marks);
    room->marks = (PartJudgement){take->rules.plan};
    if (take_find_hits_between(take, tempo_map_ms(&take->tempo, from_beat - 0.5), INFINITY,
                               &hits)) {
        part_judge_notes(&room->marks, &performance, from_beat, until_beat);
    }
    ARRAY_CLEANUP(&hits);
}

void room_mark_notes(Room *room) {
    const RoundCopy *round = &room->now->round;
    const Take *take = &round->take;
    const PartPlan *plan = &take->rules.plan;
    if (room->view != VIEW_PLAY || !room->now->playing || !plan->part || !round->started ||
        section_is_gap(room_section(room))) {
        return;
    }
    const int32_t bar_beats = plan->part->metre.beats;
    const double beat = round->heard_beat - PATIENCE_BEATS;
    const bool news = take->messages.count != room->marked_messages;
    room->marked_messages = take->messages.count;
    if (plan->free_bars && news) {
        match(room, take, 0, plan->free_bars * bar_beats);
        room->marked_beat = 0;
        for (size_t i = 0; i < room->marks.notes.count; i++) {
            const JudgedNote *note = &room->marks.notes.items[i];
            room->marked_beat = note_is_struck(note) ? note->beat : room->marked_beat;
        }
    } else if (!plan->free_bars && (news || floor(beat) != floor(room->marked_beat))) {
        const Section *first = room_section(room);
        const int32_t recent = (int32_t)beat - RECENT_BARS * bar_beats;
        while (first->start_beat > fmax(0, recent) && !section_is_gap(first - 1)) {
            first--;
        }
        match(room, take, (int32_t)fmax(0, fmax(first->start_beat, recent)),
              (int32_t)fmin(beat + 3, schedule_scored_end_beat(&take->schedule)));
    }
    room->marked_beat = plan->free_bars ? room->marked_beat : beat;
}
