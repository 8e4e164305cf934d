#include "engine/exercise/result.h"

#include "engine/base/maths.h"

// A drill that is stopped ends with the playing: reaching for a key or a cymbal is no rest.
static bool cut_at_last_hit(const Take *take, const Hits *hits, Schedule *schedule) {
    size_t played = hits->count;
    while (played > 0 && hits->items[played - 1].rejected != REJECT_NONE) {
        played--;
    }
    if (!ARRAY_COPY(&schedule->sections, &take->schedule.sections)) {
        return false;
    }
    if (played > 0) {
        const double beat = tempo_map_beat(&take->tempo, hits->items[played - 1].ms);
        schedule_truncate(schedule, (int32_t)clamp(beat + 0.875, 0, INT32_MAX));
    }
    return true;
}

static bool add_outages(Findings *findings, const Take *take) {
    Finding found[] = {finding_of(FINDING_DROPOUT, 0), finding_of(FINDING_UNPLUGGED, 0),
                       finding_of(FINDING_TRANSPORT, 0), finding_of(FINDING_LOST_MESSAGES, 0)};
    static const size_t FOUND_AS[OUTAGE_KINDS] = {[OUTAGE_UNPLUGGED] = 1, [OUTAGE_JUMP] = 2};
    for (size_t i = 0; i < take->outages.count; i++) {
        const Outage *outage = &take->outages.items[i];
        Finding *kind = &found[FOUND_AS[outage->kind]];
        kind->beat = fmin(kind->beat, fmax(0, tempo_map_beat(&take->tempo, outage->from_ms)));
        kind->ms = fmax(kind->ms, 0) + outage->until_ms - outage->from_ms;
        kind->count = fmax(kind->count, 0) + 1;
    }
    // An older take knows only how many there were.
    found[0].count = take->outages.count ? found[0].count : take->dropouts;
    found[3].count = take->lost_messages;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(found); i++) {
        ok = !(found[i].count > 0) || findings_add(findings, found[i]);
    }
    return ok;
}

static bool add_assumptions(Assessment *assessment, const Take *take) {
    bool ok = true;
    for (size_t i = 0; ok && i < take->assumptions.count; i++) {
        // One that may have spoilt the score comes first, but only if something has.
        Finding assumption = take->assumptions.items[i];
        assumption.weight = assessment->score < LOCKED_IN_SCORE ? assumption.weight : 0;
        ok = findings_add(&assessment->findings, assumption);
    }
    bool keys = false;
    for (size_t i = 0; i < take->sources.count; i++) {
        keys = keys || take->sources.items[i].heard_keys;
    }
    return ok && (!keys || findings_add(&assessment->findings, finding_of(FINDING_KEYBOARD, 0)));
}

bool result_init(Result *result, const Take *take) {
    *result = (Result){0};
    Performance performance = take_performance(take, &result->hits);
    Schedule cut = {.seed = take->schedule.seed};
    const bool cuts = take->stopped && !take->rules.plain && !scoring_is_game(take->rules.scoring);
    performance.schedule = cuts ? &cut : performance.schedule;
    const bool ok = take_find_hits(take, &result->hits) &&
                    (!cuts || cut_at_last_hit(take, &result->hits, &cut)) &&
                    assessment_init(&result->assessment, &take->rules, &performance) &&
                    add_outages(&result->assessment.findings, take) &&
                    add_assumptions(&result->assessment, take);
    schedule_cleanup(&cut);
    if (!ok) {
        result_cleanup(result);
    }
    return ok;
}

void result_cleanup(Result *result) {
    ARRAY_CLEANUP(&result->hits);
    assessment_cleanup(&result->assessment);
}

bool result_differs_from_stored(const Result *result, const Take *take) {
    return take->stored.scorer > 0 && (take->stored.score != result->assessment.score ||
                                       take->stored.scoring != result->assessment.scoring);
}
