#include "engine/assess.h"

#include "engine/re_entry.h"
#include "engine/taps.h"

#define MOST_CLASSIC_TAPS_PER_BEAT 1.25

static Scoring choose_scoring(const Rules *rules, const Numbers *taps_ms) {
    if (rules->scoring != SCORING_AUTO || !rules->plain) {
        return rules->scoring == SCORING_AUTO ? SCORING_GROOVE : rules->scoring;
    }
    const Target *target = &rules->target;
    // A tap belongs to its nearest beat, so the audible bars run from half a beat early.
    const double end_ms = (target_silent_start(target) - 0.5) * target_beat_ms(target);
    const size_t taps =
        array_count_below(taps_ms->items, taps_ms->count, sizeof(double), 0, end_ms) -
        classic_first_tap(target, taps_ms);
    return (double)taps <= MOST_CLASSIC_TAPS_PER_BEAT * target_silent_start(target)
               ? SCORING_CLASSIC
               : SCORING_GROOVE;
}

// The groove's view is the starting point for every kind of scoring.
static bool adopt_groove(Assessment *assessment, const Performance *performance) {
    const Groove *groove = &assessment->groove;
    if (!ARRAY_COPY(&assessment->gaps, &groove->gaps) ||
        !ARRAY_COPY(&assessment->drift_ms, &groove->drift_ms)) {
        return false;
    }
    assessment->score = groove->score;
    const double beat_ms =
        tempo_map_beat_ms(performance->tempo, schedule_end_beat(performance->schedule));
    assessment->behind_beats = fmax(0, groove->end_drift_ms / beat_ms);
    return true;
}

static double even_ms(const Performance *performance, const Target *target, double ms) {
    return performance->tempo->count > 1
               ? tempo_map_beat(performance->tempo, ms) * target_beat_ms(target)
               : ms;
}

static void add_classic(Assessment *assessment, const Target *target,
                        const Performance *performance, Numbers *taps_ms) {
    // Where a host changed the tempo, all is put back on an even beat first.
    Outages outages = performance->outages ? *performance->outages : (Outages){0};
    for (size_t i = 0; i < outages.count; i++) {
        outages.items[i].from_ms = even_ms(performance, target, outages.items[i].from_ms);
        outages.items[i].until_ms = even_ms(performance, target, outages.items[i].until_ms);
    }
    for (size_t i = 0; i < taps_ms->count; i++) {
        taps_ms->items[i] = even_ms(performance, target, taps_ms->items[i]);
    }
    const bool heads = assessment->scoring == SCORING_CLASSIC;
    const size_t first = classic_first_tap(target, taps_ms);
    assessment->has_classic = true;
    assessment->classic =
        classic_score(target, taps_ms, &outages, heads ? assessment->drift_ms.items : NULL);
    if (first < taps_ms->count) {
        assessment->behind_beats =
            fmax(assessment->behind_beats, taps_ms->items[first] / target_beat_ms(target));
    }
    if (heads) {
        assessment->score = assessment->gaps.items[0].score = assessment->classic.score;
    }
}

static bool add_rests(Assessment *assessment, const Performance *performance,
                      const Numbers *taps_ms) {
    int32_t score = 0;
    const size_t silences = assessment->gaps.count;
    Gaps *gaps = &assessment->gaps;
    if (!re_entry_judge(performance, taps_ms, assessment->groove.offset_ms, gaps, &score)) {
        return false;
    }
    for (size_t i = silences; i < gaps->count; i++) {
        const Gap rest = gaps->items[i];
        assessment->drift_ms.items[rest.start_beat + rest.beats - 1] = rest.end_drift_ms;
        size_t place = i;
        for (; place > 0 && gaps->items[place - 1].start_beat > rest.start_beat; place--) {
            gaps->items[place] = gaps->items[place - 1];
        }
        gaps->items[place] = rest;
    }
    assessment->score = assessment->scoring == SCORING_RE_ENTRY ? score : assessment->score;
    return true;
}

bool assess_replay(Match *match, const Rules *rules, const Performance *performance) {
    return match_init(match, rules->scoring, &rules->target, &rules->game) &&
           match_hear(match, performance->hits, performance->outages,
                      tempo_map_ms(performance->tempo, schedule_end_beat(performance->schedule)));
}

bool assessment_init(Assessment *assessment, const Rules *rules, const Performance *performance) {
    *assessment = (Assessment){0};
    for (size_t i = 0; i < performance->hits->count; i++) {
        assessment->set_aside[performance->hits->items[i].aside]++;
    }
    // Salvo's strokes are no groove, and to follow them as one would only mislead.
    Performance played = *performance;
    const Hits no_hits = {0};
    played.hits = rules->scoring == SCORING_SALVO ? &no_hits : played.hits;

    Numbers taps_ms = {0};
    bool ok = taps_join(performance->hits, performance->together_ms, &taps_ms) &&
              groove_init(&assessment->groove, &played) && adopt_groove(assessment, performance);
    if (ok) {
        assessment->scoring = choose_scoring(rules, &taps_ms);
        assessment->advice = advice_of(&assessment->groove, performance->schedule);
        if (rules->plain) {
            add_classic(assessment, &rules->target, performance, &taps_ms);
        }
        if (assessment->scoring == SCORING_GRID) {
            assessment->grid = grid_score(performance, &assessment->drift_ms);
            assessment->score = assessment->grid.score;
        }
        ok = add_rests(assessment, performance, &taps_ms);
    }
    if (ok && scoring_is_game(rules->scoring)) {
        ok = assess_replay(&assessment->match, rules, performance);
        assessment->score = match_score(&assessment->match);
        assessment->gaps.count = 0;
        assessment->advice = (Advice){0}; // a game's other pads are commands, not playing
    }
    ARRAY_CLEANUP(&taps_ms);
    return ok;
}

void assessment_cleanup(Assessment *assessment) {
    groove_cleanup(&assessment->groove);
    match_cleanup(&assessment->match);
    ARRAY_CLEANUP(&assessment->gaps);
    ARRAY_CLEANUP(&assessment->drift_ms);
}

bool assess_excerpt(Scoring scoring, const Performance *performance, int32_t from_beat,
                    int32_t until_beat, int32_t *score) {
    Schedule schedule = {0};
    TempoMap tempo = {0};
    Hits hits = {0};
    const Section *section = schedule_section_at(performance->schedule, from_beat);
    bool ok = schedule_append(&schedule, *section);
    while (ok && section++ != ARRAY_LAST(&performance->schedule->sections)) {
        ok = schedule_append(&schedule, *section);
    }
    const double from_ms = tempo_map_ms(performance->tempo, from_beat);
    for (size_t i = ARRAY_COUNT_BELOW(performance->hits, Hit, ms,
                                      tempo_map_ms(performance->tempo, from_beat - 1));
         ok && i < performance->hits->count; i++) {
        Hit hit = performance->hits->items[i];
        hit.ms -= from_ms;
        ok = ARRAY_PUSH(&hits, hit);
    }
    Outages outages = performance->outages ? *performance->outages : (Outages){0};
    for (size_t i = 0; i < outages.count; i++) {
        outages.items[i].from_ms -= from_ms;
        outages.items[i].until_ms -= from_ms;
    }

    Assessment assessment = {0};
    if (ok) {
        schedule_truncate(&schedule, until_beat - from_beat);
        ok = schedule_map_tempo(&schedule, 0, &tempo) &&
             assessment_init(&assessment, &(Rules){.scoring = scoring},
                             &(Performance){&schedule, &tempo, &hits, performance->together_ms,
                                            false, &outages});
    }
    *score = assessment.score;
    assessment_cleanup(&assessment);
    schedule_cleanup(&schedule);
    ARRAY_CLEANUP(&tempo);
    ARRAY_CLEANUP(&hits);
    return ok;
}
