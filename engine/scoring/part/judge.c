#include "engine/scoring/part/judge.h"

#include "engine/base/maths.h"
#include "engine/scoring/part/as_groove.h"
#include "engine/scoring/part/match.h"
#include "engine/scoring/score.h"

#define MISTAKE_BEATS 0.25 // what a missed, wrong or extra note counts as, and any note at most

enum { NOTABLY_WORSE = 75 }; // points, for a bar with the right notes

// The errors of a stretch: the round, a section or a bar.
typedef struct {
    double beats, notes, mistakes;
} Tally;

static void tally_note(Tally *tally, const JudgedNote *note) {
    const bool played = note->fate == NOTE_PLAYED;
    if (note->fate != NOTE_EXCUSED) {
        tally->beats += played ? fmin(fabs(note->error_beats), MISTAKE_BEATS) : MISTAKE_BEATS;
        tally->notes++;
        tally->mistakes += !played;
    }
}

static void tally_extra(Tally *tally) {
    *tally = (Tally){tally->beats + MISTAKE_BEATS, tally->notes + 1, tally->mistakes + 1};
}

// An eighth of a beat scores nothing, where for a groove it takes a quarter.
static int32_t tally_score(const Tally *tally) {
    return tally->notes > 0 ? score_of_error(2 * tally->beats / tally->notes) : 0;
}

static void add_up(PartJudgement *judgement) {
    Tally all = {0};
    Moments sizes_ms = {0};
    for (size_t i = 0; i < judgement->notes.count; i++) {
        const JudgedNote *note = &judgement->notes.items[i];
        judgement->counts[note->fate]++;
        tally_note(&all, note);
        if (note->fate == NOTE_PLAYED) {
            moments_add(&sizes_ms, fabs(note->error_ms));
        }
    }
    for (size_t i = 0; i < judgement->extras.count; i++) {
        tally_extra(&all);
    }
    judgement->score = tally_score(&all);
    judgement->mean_error_ms = moments_mean(&sizes_ms);
}

// One for each of `count` places, which `place_of` gives for a beat. The caller frees them.
static Tally *tally_by(const PartJudgement *judgement, const Schedule *schedule, size_t count,
                       size_t (*place_of)(const PartPlan *, const Schedule *, double)) {
    Tally *tallies = calloc(count, sizeof *tallies);
    for (size_t i = 0; tallies && i < judgement->notes.count; i++) {
        const JudgedNote *note = &judgement->notes.items[i];
        tally_note(&tallies[place_of(&judgement->plan, schedule, note->beat)], note);
    }
    for (size_t i = 0; tallies && i < judgement->extras.count; i++) {
        tally_extra(
            &tallies[place_of(&judgement->plan, schedule, judgement->extras.items[i].beat)]);
    }
    return tallies;
}

static size_t bar_of(const PartPlan *plan, const Schedule *schedule, double beat) {
    (void)schedule;
    return (size_t)plan_bar(plan, beat);
}

static size_t section_of(const PartPlan *plan, const Schedule *schedule, double beat) {
    (void)plan;
    return (size_t)(schedule_section_at(schedule, beat) - schedule->sections.items);
}

// Only bars with something wrong in them, and that were worse than the rest.
static bool find_worst_bars(PartJudgement *judgement, const Schedule *schedule) {
    const int32_t bars = judgement->plan.part->bars;
    Tally *tallies = tally_by(judgement, schedule, (size_t)bars, bar_of);
    for (int place = 0; tallies && place < WORST_BARS; place++) {
        double most = 0;
        for (int32_t bar = 0; bar < bars; bar++) {
            const Tally *tally = &tallies[bar];
            const int32_t score = tally_score(tally);
            if (tally->notes > 0 && tally->beats / tally->notes > most &&
                score < judgement->score + (judgement->score == 0) &&
                (tally->mistakes > 0 ||
                 score < fmin(LOCKED_IN_SCORE, judgement->score - NOTABLY_WORSE)) &&
                judgement->plan.bars > 1) {
                most = tally->beats / tally->notes;
                judgement->worst_bars[place] = bar + 1;
            }
        }
        if (judgement->worst_bars[place]) {
            tallies[judgement->worst_bars[place] - 1].notes = 0;
        }
    }
    const bool ok = tallies != NULL;
    free(tallies);
    return ok;
}

// Sections at one tempo count together, so that each pass of the speed trainer stands alone.
static bool find_clean_tempo(PartJudgement *judgement, const Schedule *schedule) {
    const PartPlan *plan = &judgement->plan;
    const double reached_beat = judgement->notes.count ? ARRAY_LAST(&judgement->notes)->beat : 0;
    Tally *tallies = tally_by(judgement, schedule, schedule->sections.count, section_of);
    Tally run = {0};
    double beats = 0;
    for (size_t i = 0;
         tallies && !plan->free_bars && plan_is_whole(plan) && i < schedule->sections.count; i++) {
        const Section *section = &schedule->sections.items[i];
        const double bpm = fmin(section->bpm, section->end_bpm);
        run = (Tally){run.beats + tallies[i].beats, run.notes + tallies[i].notes,
                      run.mistakes + tallies[i].mistakes};
        beats +=
            tallies[i].notes > 0
                ? fmin(section->beats, reached_beat + section->metre.beats - section->start_beat)
                : 0;
        if (section == ARRAY_LAST(&schedule->sections) ||
            fmin(section[1].bpm, section[1].end_bpm) != bpm) {
            const bool clean = run.mistakes == 0 && tally_score(&run) >= TIGHT_SCORE &&
                               beats >= plan->bars * plan->part->metre.beats;
            judgement->clean_bpm = clean ? fmax(judgement->clean_bpm, bpm) : judgement->clean_bpm;
            run = (Tally){0};
            beats = 0;
        }
    }
    const bool ok = tallies != NULL;
    free(tallies);
    return ok;
}

// Pauses and restarts are no part of a tempo.
static bool draw_tempo_curve(PartJudgement *judgement, const Onsets *onsets, double own_bpm) {
    const int32_t bar_beats = judgement->plan.part->metre.beats;
    double all_beats = 0;
    double all_time = 0;
    bool ok = true;
    size_t i = 0;
    for (int32_t bar = 0; ok && onsets->count && bar * bar_beats <= ARRAY_LAST(onsets)->beat;
         bar++) {
        double beats = 0;
        double time = 0;
        for (; i + 1 < onsets->count && onsets->items[i].beat < (bar + 1) * bar_beats; i++) {
            const Onset *onset = &onsets->items[i];
            const double apart = onset[1].leg == onset->leg ? onset[1].beat - onset->beat : 0;
            beats += apart;
            time += apart > 0 ? apart + onset[1].late_beats - onset->late_beats : 0;
        }
        ok = ARRAY_PUSH(&judgement->bar_bpm, time > 0 ? own_bpm * beats / time : NAN);
        all_beats += beats;
        all_time += time;
    }
    judgement->free_bpm = all_time > 0 ? own_bpm * all_beats / all_time : NAN;
    return ok;
}

bool part_was_followed(const PartJudgement *judgement) {
    const int32_t struck = judgement->counts[NOTE_PLAYED] + judgement->counts[NOTE_WRONG_PAD];
    return judgement->counts[NOTE_PLAYED] > 0 && (double)judgement->extras.count < 0.6 * struck;
}

// Where nothing asked the player to go on, the part ends where they do.
static void drop_unplayed_end(JudgedNotes *notes) {
    size_t count = notes->count;
    while (count > 0 && !note_is_struck(&notes->items[count - 1])) {
        count--;
    }
    while (count > 0 && count < notes->count &&
           notes->items[count].beat == notes->items[count - 1].beat) {
        count++;
    }
    notes->count = count ? count : notes->count;
}

bool part_judge_notes(PartJudgement *judgement, const Performance *performance, int32_t from_beat,
                      int32_t until_beat) {
    Onsets onsets = {0};
    const bool ok = part_match(judgement, performance, from_beat, until_beat) &&
                    own_pulse_draw(judgement, performance, &onsets);
    ARRAY_CLEANUP(&onsets);
    return ok;
}

bool part_judge(PartJudgement *judgement, Groove *groove, const Performance *performance) {
    const PartPlan *plan = &judgement->plan;
    const Schedule *schedule = performance->schedule;
    Onsets onsets = {0};
    judgement->clean_bpm = judgement->free_bpm = NAN;
    bool ok = part_match(judgement, performance, 0,
                         plan->free_bars ? plan->free_bars * plan->part->metre.beats
                                         : schedule_scored_end_beat(schedule));
    if (performance->may_rest) {
        drop_unplayed_end(&judgement->notes);
    }
    ok = ok && own_pulse_draw(judgement, performance, &onsets);
    add_up(judgement);
    ok = ok && find_worst_bars(judgement, schedule) && find_clean_tempo(judgement, schedule) &&
         part_as_groove(judgement, &onsets, performance, groove) &&
         (!plan->free_bars ||
          draw_tempo_curve(judgement, &onsets,
                           MS_PER_MINUTE / performance->tempo->items[0].beat_ms));
    technique_measure(judgement, performance->hits, groove->offset_ms);
    ARRAY_CLEANUP(&onsets);
    return ok;
}
