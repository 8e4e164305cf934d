// What went wrong with the notes themselves.
#include "engine/base/maths.h"
#include "engine/scoring/part/judge.h"
#include "engine/scoring/score.h"

#define MISTAKE_POINTS 2000.0 // that a round of nothing but mistakes would lose
#define NOTE_WEIGHT 150.0     // on top: the right notes come before any finer point
#define OTHER_TEMPO_SHARE 0.06
#define MOST_SHARE 0.75 // of the mistakes, before one pad is named

// Mistakes of one kind, and the pad that has nearly all of them, if one does.
typedef struct {
    Finding found;
    int32_t on_pad[PAD_COUNT];
    Pad other_of[PAD_COUNT];
} Mistakes;

static void count(Mistakes *mistakes, double beat, Pad pad, Pad other) {
    Finding *found = &mistakes->found;
    found->beat = fmin(found->beat, beat);
    found->count = fmax(found->count, 0) + 1;
    const bool same_other = mistakes->on_pad[pad] == 0 || mistakes->other_of[pad] == other;
    mistakes->other_of[pad] = same_other ? other : mistakes->other_of[pad];
    mistakes->on_pad[pad] += same_other;
    found->pad = mistakes->on_pad[pad] > mistakes->on_pad[found->pad] ? pad : found->pad;
}

static bool report(Mistakes *mistakes, double notes, Findings *findings) {
    Finding *found = &mistakes->found;
    found->other = mistakes->other_of[found->pad];
    found->sure = mistakes->on_pad[found->pad] >= MOST_SHARE * found->count;
    found->weight = found->code == FINDING_HI_HAT_OPENING
                        ? NOTE_WEIGHT / 3
                        : NOTE_WEIGHT + MISTAKE_POINTS * found->count / notes;
    return isnan(found->count) || findings_add(findings, *found);
}

static bool of_notes(const PartJudgement *judgement, const Performance *performance,
                     Findings *findings) {
    Mistakes missed = {finding_of(FINDING_MISSED_NOTES, 0)};
    Mistakes wrong = {finding_of(FINDING_WRONG_PAD, 0)};
    Mistakes extra = {finding_of(FINDING_EXTRA_HITS, 0)};
    Mistakes opened = {finding_of(FINDING_HI_HAT_OPENING, 0)};
    const Hit *hits = performance->hits->items;
    for (size_t i = 0; i < judgement->notes.count; i++) {
        const JudgedNote *note = &judgement->notes.items[i];
        const Pad pad = note->written->pad;
        const bool open = note->written->note == ZONES[ZONE_HI_HAT_OPEN].general_midi;
        if (note->fate == NOTE_MISSED) {
            count(&missed, note->beat, pad, pad);
        } else if (note->fate == NOTE_WRONG_PAD) {
            count(&wrong, note->beat, pad, hits[note->hit].pad);
        } else if (note->fate == NOTE_PLAYED && pad == PAD_HI_HAT && hits[note->hit].pad == pad &&
                   hits[note->hit].open != open) {
            count(&opened, note->beat, pad, pad);
        }
    }
    for (size_t i = 0; i < judgement->extras.count; i++) {
        const ExtraHit *hit = &judgement->extras.items[i];
        count(&extra, hit->beat, hits[hit->hit].pad, hits[hit->hit].pad);
    }
    const double notes = (double)(judgement->notes.count + judgement->extras.count);
    return report(&missed, notes, findings) && report(&wrong, notes, findings) &&
           report(&extra, notes, findings) && report(&opened, notes, findings);
}

// Sets `*bpm` if the part was played well enough, but at a tempo of the player's own.
static bool find_own_tempo(const PartJudgement *judgement, const Performance *performance,
                           double *bpm) {
    const PartPlan *plan = &judgement->plan;
    const int32_t end_beat = schedule_scored_end_beat(performance->schedule);
    const Section *opening = schedule_section_at(performance->schedule, 0);
    PartJudgement unbound = {*plan};
    unbound.plan.free_bars = 3 * end_beat / plan->part->metre.beats + 1;
    Hits hits = *performance->hits;
    const size_t early = ARRAY_COUNT_BELOW(&hits, Hit, ms, tempo_map_ms(performance->tempo, -0.5));
    hits.count = ARRAY_COUNT_BELOW(&hits, Hit, ms,
                                   tempo_map_ms(performance->tempo, section_end_beat(opening))) -
                 early;
    hits.items += early;
    Performance alone = *performance;
    alone.hits = &hits;
    alone.may_rest = true;
    Groove groove = {0};
    const bool ok = part_judge(&unbound, &groove, &alone);
    if (ok && unbound.score >= TIGHT_SCORE && unbound.counts[NOTE_PLAYED] >= 8 &&
        fabs(unbound.free_bpm / opening->bpm - 1) > OTHER_TEMPO_SHARE) {
        *bpm = unbound.free_bpm;
    }
    groove_cleanup(&groove);
    part_judgement_cleanup(&unbound);
    return ok;
}

bool part_diagnose(const PartJudgement *judgement, const Performance *performance,
                   Findings *findings) {
    Finding own_tempo = finding_of(FINDING_OFF_TEMPO, 3 * GRAVE_WEIGHT);
    if (judgement->score < WOBBLY_SCORE && !judgement->plan.free_bars && performance->hits->count &&
        !find_own_tempo(judgement, performance, &own_tempo.bpm)) {
        return false;
    }
    if (!isnan(own_tempo.bpm)) {
        own_tempo.pct = 100 * own_tempo.bpm / schedule_section_at(performance->schedule, 0)->bpm;
        own_tempo.sure = true;
        return findings_add(findings, own_tempo);
    }
    if (!part_was_followed(judgement)) {
        Finding lost = finding_of(FINDING_NOT_THE_PART, 3 * GRAVE_WEIGHT);
        lost.count = (double)hits_count(performance->hits, REJECT_NONE);
        return findings_add(findings, lost);
    }
    bool ok = of_notes(judgement, performance, findings) &&
              technique_diagnose(judgement, performance->hits, findings);
    for (size_t i = 0; ok && i < judgement->slips.count && i < WORST_BARS; i++) {
        const Slip *slip = &judgement->slips.items[i];
        const bool restart =
            slip->beats < 0 &&
            (judgement->plan.free_bars ||
             (slip->beats < -1 && fmod(slip->beat, judgement->plan.part->metre.beats) == 0));
        Finding found = finding_of(restart ? FINDING_RESTART : FINDING_SLIP,
                                   GRAVE_WEIGHT + MISTAKE_POINTS - (double)i);
        found.beat = slip->beat;
        found.beats = restart ? NAN : slip->beats;
        found.sure = true;
        ok = findings_add(findings, found);
    }
    return ok;
}
