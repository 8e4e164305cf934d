#include "engine/scoring/part/match.h"

#include "engine/base/maths.h"
#include "engine/scoring/part/search.h"

#define EDGE_BEATS                                                                                 \
    0.125 // a hit this near the end of the round, or the start of a rest, is the next downbeat

enum { ORNAMENT_STROKE = -2 }; // what an attack is paired with that belongs to a note

const char *const NOTE_FATE_NAMES[NOTE_FATES] = {"missed", "played", "wrong-pad", "excused"};

void part_judgement_cleanup(PartJudgement *judgement) {
    ARRAY_CLEANUP(&judgement->notes);
    ARRAY_CLEANUP(&judgement->extras);
    ARRAY_CLEANUP(&judgement->slips);
    ARRAY_CLEANUP(&judgement->bar_bpm);
}

double part_clock_beat(const PartPlan *plan, const Performance *performance, double ms) {
    return plan->free_bars ? ms / performance->tempo->items[0].beat_ms
                           : tempo_map_beat(performance->tempo, ms);
}

static bool write_out(PartJudgement *judgement, const Performance *performance,
                      SearchTerms *terms) {
    const PartPlan *plan = &judgement->plan;
    bool has_tom[2] = {false};
    bool ok = true;
    for (int32_t beat = (int32_t)terms->from_beat;
         ok && beat < terms->until_beat && judgement->notes.count < MAX_HITS; beat++) {
        const Section *section = schedule_section_at(performance->schedule, beat);
        const BeatNotes due = plan_notes(plan, beat);
        for (size_t i = 0; ok && section->kind != SECTION_REST && i < due.count; i++) {
            const PartNote *note = &due.items[i];
            has_tom[0] |= note->pad == PAD_TOM_3;
            has_tom[1] |= note->pad == PAD_TOM_4;
            ok = plan->given[limb_of(note)] ||
                 (performance->left_out && performance->left_out[note->pad]) ||
                 ARRAY_PUSH(&judgement->notes,
                            (JudgedNote){note->beat + due.shift_beats, note, NOTE_MISSED,
                                         terms->free || section_is_gap(section), -1, 0, NAN, NAN,
                                         NAN, NAN});
        }
    }
    terms->one_floor_tom = !has_tom[0] || !has_tom[1];
    return ok;
}

// A ghost note beside a loud one looks like crosstalk, until the part shows that it was meant.
static bool gather(const PartPlan *plan, const Performance *performance, Attacks *attacks) {
    bool ok = true;
    for (size_t i = 0; ok && i < performance->hits->count; i++) {
        const Hit *hit = &performance->hits->items[i];
        const bool doubtful = hit->rejected == REJECT_CROSSTALK || hit->rejected == REJECT_BOUNCE;
        const double beat = part_clock_beat(plan, performance, hit->ms);
        ok = (hit->rejected != REJECT_NONE && !doubtful) ||
             ARRAY_PUSH(
                 attacks,
                 (Attack){beat, tempo_map_beat_ms(performance->tempo, plan->free_bars ? 0 : beat),
                          (int32_t)i, hit->pad, hit->note, .doubtful = doubtful, .paired = -1});
    }
    Attack *latest[PAD_COUNT] = {0};
    for (size_t i = 0; ok && i < attacks->count; i++) {
        Attack *attack = &attacks->items[i];
        Attack *before = latest[attack->pad];
        if (before && (attack->beat - before->beat) * attack->beat_ms < GRACE_REACH_MS) {
            before->leads = attack->trails = true;
        }
        latest[attack->pad] = attack;
    }
    return ok;
}

static bool note_jump(PartJudgement *judgement, const JudgedNote *before, const JudgedNote *note,
                      double late_beats) {
    const bool free = judgement->plan.free_bars;
    const double dropped = !before ? -late_beats
                           : free  ? fmin(0, note->beat - before->beat - EDGE_BEATS)
                                   : before->late_beats - late_beats;
    const bool rejoins = !note->silent && fabs(late_beats) < 2 * EDGE_BEATS;
    return rejoins || fabs(dropped) < 0.4 || (free && !before) ||
           ARRAY_PUSH(&judgement->slips,
                      (Slip){before ? fmin(before->beat, note->beat) : note->beat,
                             round(2 * dropped) / 2, true});
}

// After a restart, the notes are as they were played last, and the first attempt is extra hits.
static bool pair(PartJudgement *judgement, Attacks *attacks, int32_t *attack_of) {
    JudgedNote *notes = judgement->notes.items;
    JudgedNote latest = {0};
    int32_t furthest = -1;
    bool ok = true;
    for (size_t i = 0; ok && i < attacks->count; i++) {
        const Attack *attack = &attacks->items[i];
        if (attack->paired < 0) {
            continue;
        }
        JudgedNote *note = &notes[attack->paired];
        for (; attack->jumps && furthest >= 0 && notes[furthest].beat >= note->beat; furthest--) {
            if (note_is_struck(&notes[furthest])) {
                attacks->items[attack_of[furthest]].paired = -1;
            }
            notes[furthest].hit = -1;
            notes[furthest].fate = NOTE_MISSED;
        }
        ok = !attack->jumps ||
             note_jump(judgement, latest.written ? &latest : NULL, note, attack->beat - note->beat);
        note->fate = attack->wrong_pad ? NOTE_WRONG_PAD : NOTE_PLAYED;
        note->hit = attack->hit;
        note->leg = latest.leg + attack->jumps;
        note->late_beats = attack->beat - note->beat;
        attack_of[attack->paired] = (int32_t)i;
        furthest = attack->paired > furthest ? attack->paired : furthest;
        latest = *note;
    }
    return ok;
}

// Grace notes are looked for before their note, and a buzz's bounces after it.
static void claim_ornament(const SearchTerms *terms, JudgedNote *note, Attacks *attacks,
                           int32_t own) {
    const Ornament ornament = note->written->ornament;
    const bool buzz = ornament == ORNAMENT_BUZZ;
    const int32_t way = buzz ? 1 : -1;
    int32_t wanted = buzz ? MAX_NOTES_PER_BEAT : ornament == ORNAMENT_DRAG ? 2 : 1;
    const Attack *main = &attacks->items[own];
    const double reach_ms = buzz ? main->beat_ms : wanted * GRACE_REACH_MS;
    for (int32_t i = own + way;
         wanted && i >= 0 && i < (int32_t)attacks->count && abs(i - own) <= MAX_NOTES_PER_BEAT;
         i += way) {
        Attack *other = &attacks->items[i];
        const double apart_ms = fabs(other->beat - main->beat) * main->beat_ms;
        if (apart_ms > reach_ms || (other->paired >= 0 && other->pad == main->pad)) {
            return;
        }
        if (other->paired == -1 &&
            (other->pad == main->pad || attack_fits(terms, other, note->written))) {
            other->paired = ORNAMENT_STROKE;
            note->grace_ms = buzz ? NAN : apart_ms;
            wanted--;
        }
    }
}

static bool is_outside(const Performance *performance, const SearchTerms *terms, double beat) {
    const Section *section = schedule_section_at(performance->schedule, beat);
    return beat < terms->from_beat - EDGE_BEATS / 2 || beat > terms->until_beat - EDGE_BEATS ||
           (section->kind == SECTION_REST && beat < section->start_beat + EDGE_BEATS);
}

// Each is placed by the latest note before it.
static bool list_extras(PartJudgement *judgement, const Performance *performance,
                        const SearchTerms *terms, const Attacks *attacks) {
    const JudgedNote *latest = NULL;
    bool ok = true;
    for (const Attack *attack = attacks->items; ok && attack < attacks->items + attacks->count;
         attack++) {
        latest = attack->paired >= 0 ? &judgement->notes.items[attack->paired] : latest;
        const double beat =
            terms->free ? (latest ? latest->beat : 0)
                        : attack->beat -
                              (latest && (latest->silent || latest->leg) ? latest->late_beats : 0);
        ok = attack->paired != -1 || attack->doubtful ||
             (!terms->free && is_outside(performance, terms, beat)) ||
             ARRAY_PUSH(&judgement->extras, (ExtraHit){fmax(beat, terms->from_beat), attack->hit});
    }
    return ok;
}

static void excuse(PartJudgement *judgement, const Performance *performance) {
    // cppcheck-suppress variableScope ; it carries over to the next notes
    double late_beats = 0;
    for (size_t i = 0; i < judgement->notes.count; i++) {
        JudgedNote *note = &judgement->notes.items[i];
        late_beats = note_is_struck(note) ? note->late_beats : late_beats;
        if (!note_is_struck(note) && performance_excuses(performance, note->beat, late_beats)) {
            note->fate = NOTE_EXCUSED;
        }
    }
}

bool part_match(PartJudgement *judgement, const Performance *performance, int32_t from_beat,
                int32_t until_beat) {
    const PartPlan *plan = &judgement->plan;
    SearchTerms terms = {&judgement->notes, plan->part->metre.beats, from_beat,
                         until_beat,        plan->part->keys,        plan->free_bars > 0};
    Attacks attacks = {0};
    ARRAY(int32_t) attack_of = {0};
    bool ok = write_out(judgement, performance, &terms) && gather(plan, performance, &attacks) &&
              search_pairs(&terms, &attacks) &&
              ARRAY_RESERVE(&attack_of, judgement->notes.count + 1) &&
              pair(judgement, &attacks, attack_of.items);
    for (size_t i = 0; ok && i < judgement->notes.count; i++) {
        JudgedNote *note = &judgement->notes.items[i];
        if (note_is_struck(note) && note->written->ornament) {
            claim_ornament(&terms, note, &attacks, attack_of.items[i]);
        }
    }
    ok = ok && list_extras(judgement, performance, &terms, &attacks);
    excuse(judgement, performance);
    ARRAY_CLEANUP(&attacks);
    ARRAY_CLEANUP(&attack_of);
    return ok;
}
