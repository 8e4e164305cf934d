#include "engine/assess.h"

#include "engine/taps.h"

bool assessment_init(Assessment *assessment, const Rules *rules, const Performance *performance) {
    *assessment = (Assessment){.scoring = SCORING_CLASSIC, .has_classic = true};
    for (size_t i = 0; i < performance->hits->count; i++) {
        assessment->set_aside[performance->hits->items[i].aside]++;
    }
    const size_t beats = (size_t)target_total_beats(&rules->target);
    Numbers taps_ms = {0};
    const bool ok = taps_join(performance->hits, performance->together_ms, &taps_ms) &&
                    ARRAY_RESERVE(&assessment->drift_ms, beats);
    if (ok) {
        assessment->drift_ms.count = beats;
        assessment->classic = classic_score(&rules->target, &taps_ms, assessment->drift_ms.items);
        assessment->score = assessment->classic.score;
        const size_t first = classic_first_tap(&rules->target, &taps_ms);
        assessment->behind_beats =
            first < taps_ms.count ? taps_ms.items[first] / target_beat_ms(&rules->target) : 0;
    }
    ARRAY_CLEANUP(&taps_ms);
    return ok;
}

void assessment_cleanup(Assessment *assessment) {
    ARRAY_CLEANUP(&assessment->drift_ms);
}
