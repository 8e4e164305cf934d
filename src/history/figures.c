#include "src/history/figures.h"

#include "engine/base/maths.h"
#include "src/formats/text.h"
#include "src/history/sql.h"

#include <math.h>

// Older silences drop off the map, so that a weakness that was mended stops being one.
enum { MAP_SILENCES = 500 };

bool history_standing(History *history, int64_t take, Standing *standing, Fault *fault) {
    *standing = (Standing){.best_before = -1};
    Sql sql = sql_begin(history,
                        "SELECT other.score, this.counts AND this.score > max(other.score) OVER "
                        "(), max(other.score) OVER () FROM takes AS this JOIN takes AS other"
                        " ON other.counts AND other.exercise = this.exercise AND other.scoring = "
                        "this.scoring AND other.id < this.id"
                        " WHERE this.id = ? AND NOT this.demo ORDER BY other.id DESC");
    sql_int(&sql, take);
    while (standing->count < TREND_TAKES && sql_row(&sql)) {
        standing->recent[standing->count++] = (int32_t)sql_next_int(&sql);
        standing->is_best = sql_next_int(&sql);
        standing->best_before = (int32_t)sql_next_int(&sql);
    }
    return sql_end(&sql, fault);
}

bool history_bests(History *history, Bests *bests, Fault *fault) {
    // Beside max(), SQLite takes the other columns from the row that has it.
    Sql sql = sql_begin(
        history, "SELECT preset, course, scoring, score, id, started_s FROM takes WHERE id IN"
                 " (SELECT id FROM (SELECT id, max(score) FROM takes WHERE counts GROUP "
                 "BY exercise, scoring)) ORDER BY id DESC");
    bool ok = true;
    while (ok && sql_row(&sql)) {
        Best best = {0};
        TEXT_CLEAN(best.preset, sql_next_text(&sql));
        TEXT_CLEAN(best.label, sql_next_text(&sql));
        TEXT_CLEAN(best.scoring, sql_next_text(&sql));
        best.score = (int32_t)sql_next_int(&sql);
        best.take = sql_next_int(&sql);
        best.started_s = sql_next_int(&sql);
        ok = ARRAY_PUSH(bests, best) || FAIL_MEMORY(fault);
    }
    return sql_end(&sql, fault) && ok;
}

bool history_streak(History *history, int64_t now_s, int32_t *streak, Fault *fault) {
    Sql sql = sql_begin(
        history,
        "SELECT started_s FROM takes WHERE daily AND complete AND hits ORDER BY seed DESC");
    int64_t reached = now_s / SECONDS_PER_DAY; // the earliest day that the streak has, or today
    *streak = 0;
    while (sql_row(&sql)) {
        const int64_t day = sql_next_int(&sql) / SECONDS_PER_DAY;
        if (day < reached - 1) {
            break;
        }
        if (day == reached - 1 || (day == reached && *streak == 0)) {
            ++*streak;
            reached = day;
        }
    }
    return sql_end(&sql, fault);
}

bool history_skill_map(History *history, SkillMap *map, Fault *fault) {
    *map = (SkillMap){0};
    Sql sql =
        sql_begin(history, "SELECT silences.bpm, bars, silences.tempo_error_pct FROM silences "
                           "CROSS JOIN takes ON id = take WHERE counts ORDER BY take DESC LIMIT ?");
    sql_int(&sql, MAP_SILENCES);
    while (sql_row(&sql)) {
        const double bpm = fmax(sql_next_real(&sql), 0);
        const double bars = sql_next_real(&sql);
        skill_map_add(map, bpm, bars, sql_next_real(&sql));
    }
    return sql_end(&sql, fault);
}

bool history_part_records(History *history, PartRecords *records, Fault *fault) {
    Sql sql = sql_begin(
        history,
        "SELECT every.part, best, fastest, id, started_s, score, bpm, clean_bpm IS NOT NULL FROM"
        " (SELECT part, max(score) AS best, max(clean_bpm) AS fastest, max(id) AS latest"
        " FROM part_takes CROSS JOIN takes ON id = take WHERE counts GROUP BY part) AS every"
        " JOIN takes ON id = latest JOIN part_takes ON take = latest");
    bool ok = true;
    records->count = 0;
    while (ok && sql_row(&sql)) {
        PartRecord record = {sql_next_int(&sql)};
        record.best_score = (int32_t)sql_next_int(&sql);
        record.clean_bpm = sql_next_real(&sql);
        record.last_take = sql_next_int(&sql);
        record.last_played_s = sql_next_int(&sql);
        record.last_score = (int32_t)sql_next_int(&sql);
        record.last_bpm = sql_next_real(&sql);
        record.last_was_clean = sql_next_int(&sql);
        ok = ARRAY_PUSH(records, record) || FAIL_MEMORY(fault);
    }
    return sql_end(&sql, fault) && ok;
}

static bool read_days(const History *history, Overview *overview, Fault *fault) {
    Sql sql = sql_begin(
        history, "SELECT day, CAST(julianday(day) - julianday('0000-12-31') AS INTEGER), count(*), "
                 "sum(seconds) / 60, avg(spread_ms) FILTER (WHERE counts),"
                 " avg(score) FILTER (WHERE counts AND scoring = ?), avg(score) "
                 "FILTER (WHERE counts AND scoring = ?),"
                 " avg(score) FILTER (WHERE counts AND scoring = ?), avg(score) "
                 "FILTER (WHERE counts AND scoring = ?)"
                 " FROM takes WHERE NOT demo GROUP BY day ORDER BY day");
    _Static_assert(SCORING_COUNT - SCORING_CLASSIC == 4,
                   "the query has a column for each kind of scoring");
    for (int scoring = SCORING_CLASSIC; scoring < SCORING_COUNT; scoring++) {
        sql_text(&sql, SCORING_NAMES[scoring]);
    }
    bool ok = true;
    while (ok && sql_row(&sql)) {
        Day day = {0};
        TEXT_CLEAN(day.date, sql_next_text(&sql));
        day.number = (int32_t)sql_next_int(&sql);
        day.takes = (int32_t)sql_next_int(&sql);
        day.minutes = sql_next_real(&sql);
        day.spread_ms = sql_next_real(&sql);
        for (int scoring = SCORING_CLASSIC; scoring < SCORING_COUNT; scoring++) {
            day.scores[scoring] = sql_next_real(&sql);
        }
        ok = ARRAY_PUSH(&overview->days, day) || FAIL_MEMORY(fault);
    }
    return sql_end(&sql, fault) && ok;
}

static bool count_uncounted(const History *history, Overview *overview, Fault *fault) {
    // The cases are in the order of Uncounted.
    Sql sql = sql_begin(history, "SELECT CASE WHEN demo THEN 0 WHEN NOT complete THEN 1 WHEN "
                                 "dropouts + lost_messages THEN 2 "
                                 "WHEN NOT hits THEN 3 ELSE 4 END AS kind, count(*) FROM takes "
                                 "WHERE NOT counts GROUP BY kind");
    while (sql_row(&sql)) {
        const int64_t kind = sql_next_int(&sql);
        overview->uncounted[kind] = (int32_t)sql_next_int(&sql);
    }
    return sql_end(&sql, fault);
}

bool history_overview(History *history, int64_t now_s, Overview *overview, Fault *fault) {
    return read_days(history, overview, fault) && count_uncounted(history, overview, fault) &&
           history_bests(history, &overview->bests, fault) &&
           history_streak(history, now_s, &overview->streak, fault) &&
           history_skill_map(history, &overview->map, fault);
}

void overview_cleanup(Overview *overview) {
    ARRAY_CLEANUP(&overview->days);
    ARRAY_CLEANUP(&overview->bests);
}

int32_t day_number(int64_t since_1970_s) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_time_t(&date, since_1970_s);
    return (int32_t)g_date_get_julian(&date);
}

int32_t overview_days_running(const Overview *overview, int32_t today) {
    int32_t count = 0;
    for (size_t i = overview->days.count; i-- > 0 && overview->days.items[i].number >= today - 1;
         count++) {
        today = overview->days.items[i].number;
    }
    return count;
}
