#include "src/app/stage.h"

#include "engine/base/maths.h"

static bool mutes(const Section *section) {
    return section->mute_pct + section->end_mute_pct > 0;
}

bool room_awaits_host(const Room *room) {
    const RoundCopy *round = &room->now->round;
    return round->paused || (!round->started && room->setup.transport == TRANSPORT_FOLLOW);
}

bool room_is_still(const Room *room) {
    const Section *section = room_section(room);
    return !room->played.plan.free_bars && !room->tapping &&
           (section_is_gap(section) || mutes(section));
}

int32_t room_count_in(const Room *room) {
    const Section *section = room_section(room);
    const double beat = fmax(section->start_beat, floor(room->now->round.heard_beat + 1e-6));
    return section->kind == SECTION_COUNT_IN ? section_beat_in_bar(section, (int64_t)beat) + 1 : 0;
}

double room_bpm(const Room *room) {
    const Section *section = room_section(room);
    return section_bpm_at(section,
                          room_is_still(room)
                              ? section->start_beat
                              : (int32_t)fmax(section->start_beat, room->now->round.heard_beat));
}

double room_cursor_beat(const Room *room) {
    return room->played.plan.free_bars ? room->marked_beat
           : room_is_still(room) || room_section(room)->pattern.length
               ? NAN
               : room->now->round.heard_beat;
}

Phrase room_instruction(const Room *room) {
    const Section *section = room_section(room);
    const Drill *drill = &room->played.drill;
    const int32_t bars = section->beats / section->metre.beats;
    if (room->played.plan.free_bars) {
        return phrase("Play at any tempo. It ends when you stop.");
    }
    if (section->kind != SECTION_CLICK) {
        static const char *const WORDS[SECTION_KINDS] = {
            "Count-in", "", "Keep going", "Rest, and come back on the one", "The click is back"};
        return phrase("%s", WORDS[section->kind]);
    }
    if (mutes(section)) {
        return phrase("Some clicks are left out");
    }
    if (section->grid.every_step && section->grid.subdivision) {
        return phrase("Play %s", SUBDIVISION_NAMES[section->grid.subdivision]);
    }
    // A count of bars would mark the downbeats that a sparse click leaves out.
    if (section->pattern.length || bars == 1) {
        return phrase("Play with the click");
    }
    const int bar = (int)clamp(
        (room->now->round.heard_beat - section->start_beat) / section->metre.beats + 1, 1, bars);
    return drill->repeats == REPEAT_ENDLESS && drill->block_count == 1
               ? phrase("Bar %d", bar)
               : phrase("Bar %d of %d", bar, bars);
}

PartView room_part_view(const Room *room) {
    const PartPlan *plan = &room->played.plan;
    const Section *section = room_section(room);
    if (room_is_still(room)) {
        return (PartView){plan, section->start_beat, section_end_beat(section), NULL, 0, NAN};
    }
    const int32_t end_beat = plan->free_bars
                                 ? plan->free_bars * plan->part->metre.beats
                                 : schedule_scored_end_beat(&room->now->round.take.schedule);
    return (PartView){plan, 0, end_beat, &room->marks, room->marked_beat, room_cursor_beat(room)};
}

PartView room_result_view(const Room *room) {
    const PartJudgement *judgement = &room->shown.result->assessment.part;
    PartView view = part_view_of_judgement(judgement);
    view.cursor_beat =
        room->now->replaying && !judgement->plan.free_bars ? room->now->replay_beat : NAN;
    return view;
}

size_t room_tap_count(const Room *room) {
    const TakeMessages *messages = &room->now->round.take.messages;
    size_t taps = 0;
    for (size_t i = 0; i < messages->count; i++) {
        taps += midi_is_hit(messages->items[i].message);
    }
    return taps;
}
