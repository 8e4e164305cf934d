#include "src/history/missions.h"

#include "engine/base/maths.h"
#include "src/formats/value.h"
#include "src/history/sql.h"
#include "src/history/takes.h"

static void add_run(History *history, int64_t id, MissionProgress *progress) {
    Take take = {0};
    Sounds sounds;
    Hits hits = {0};
    Match match = {0};
    Fault ignored;
    if (history_load(history, id, &take, &sounds, &ignored) &&
        take.rules.scoring == SCORING_TUNNEL && take_find_hits(&take, &hits) &&
        assess_replay(
            &match, &take.rules,
            &(Performance){&take.schedule, &take.tempo, &hits, .outages = &take.outages})) {
        missions_add(progress, &match.flight.totals);
    }
    match_cleanup(&match);
    ARRAY_CLEANUP(&hits);
    take_cleanup(&take);
}

MissionProgress history_missions(History *history, int64_t now_s) {
    MissionProgress progress = missions_of_day(value_utc_date(now_s));
    if (!history) {
        return progress;
    }
    ARRAY(int64_t) ids = {0};
    // From the newest back to the start of the day, so that a long history costs nothing.
    Sql sql = sql_begin(
        history,
        "SELECT started_s, preset = 'tunnel' AND NOT demo, id FROM takes ORDER BY id DESC");
    bool ok = true;
    while (ok && sql_row(&sql) && sql_next_int(&sql) / SECONDS_PER_DAY >= now_s / SECONDS_PER_DAY) {
        ok = !sql_next_int(&sql) || ARRAY_PUSH(&ids, sql_next_int(&sql));
    }
    Fault ignored;
    sql_end(&sql, &ignored);
    for (size_t i = 0; i < ids.count; i++) {
        add_run(history, ids.items[i], &progress);
    }
    ARRAY_CLEANUP(&ids);
    return progress;
}
