#include "tests/support/simulate.h"

#include "src/report/wording.h"

static Simulation latest;

Simulation *simulate(const Drill *drill, Style style, Habits habits, uint64_t seed) {
    take_cleanup(&latest.take);
    ARRAY_CLEANUP(&latest.hits);
    Take *take = &latest.take;
    take_init(take, drill, ORIGIN_DEMO);
    Player player = {.style = style, .habits = habits, .rng = {seed}};
    bool ok =
        drill_unroll(drill, &take->schedule) &&
        schedule_map_tempo(&take->schedule, schedule_first_beat(&take->schedule), &take->tempo);
    while (ok && player.beat < schedule_end_beat(&take->schedule)) {
        ok = player_play_beat(&player, &take->schedule, &take->tempo, &latest.hits);
        latest.end_late_ms = player.beat == schedule_scored_end_beat(&take->schedule)
                                 ? player.late_ms
                                 : latest.end_late_ms;
    }
    require(ok && ARRAY_SORT(&latest.hits, Hit, ms), "out of memory");
    return &latest;
}

Simulation *simulate_game(const Drill *game, uint64_t seed) {
    take_cleanup(&latest.take);
    ARRAY_CLEANUP(&latest.hits);
    Take *take = &latest.take;
    take_init(take, game, ORIGIN_DEMO);
    Match match;
    require(
        match_init(&match, game->scoring, &take->rules.target, &game->game) &&
            match_simulate(&match, seed, &latest.hits) &&
            ARRAY_COPY(&take->schedule.sections, &match_schedule(&match)->sections) &&
            schedule_map_tempo(&take->schedule, schedule_first_beat(&take->schedule), &take->tempo),
        "out of memory");
    schedule_truncate(&take->schedule, (int32_t)match_end_beat(&match));
    match_cleanup(&match);
    return &latest;
}

const Assessment *judge(Simulation *simulation) {
    const Take *take = &simulation->take;
    const Performance performance = {
        &take->schedule, &take->tempo,  &simulation->hits, DEFAULT_FILTERS.together_ms,
        false,           &take->outages};
    assessment_cleanup(&simulation->assessment);
    require(ARRAY_SORT(&simulation->hits, Hit, ms) &&
                assessment_init(&simulation->assessment, &take->rules, &performance),
            "out of memory");
    return &simulation->assessment;
}

const char *advice_of(const Simulation *simulation) {
    return text_of("%s", phrase_advice(&simulation->take, &simulation->assessment).text);
}

const Finding *finding(const Simulation *simulation, FindingCode code) {
    return findings_get(&simulation->assessment.findings, code);
}

void drop_hits(Simulation *simulation, double from_beat, double until_beat) {
    Hits *hits = &simulation->hits;
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++) {
        const double beat = tempo_map_beat(&simulation->take.tempo, hits->items[i].ms) + 0.1;
        if (beat < from_beat || beat >= until_beat) {
            hits->items[kept++] = hits->items[i];
        }
    }
    hits->count = kept;
}

void add_hit(Simulation *simulation, double ms, Pad pad) {
    require(ARRAY_PUSH(&simulation->hits, (Hit){.ms = ms, .velocity = 90, .pad = pad}),
            "out of memory");
}
