#include "src/history/journal.h"

#include "src/formats/take_json.h"
#include "src/history/sql.h"
#include "src/report/wording.h"

#include <math.h>

static bool insert_take(const Journal *journal, const Take *take, int64_t *id, Fault *fault) {
    const Target *target = &take->rules.target;
    const Phrase label = phrase_exercise_label(take);
    Sql sql =
        sql_begin(journal->history,
                  "INSERT INTO takes (started_s, day, demo, preset, course, bpm, seed, daily) "
                  "VALUES (?1, date(?1, 'unixepoch', 'localtime'), ?2, ?3, ?4, ?5, ?6,"
                  " ?7 AND NOT ?2 AND ?6 IS CAST(strftime('%Y%m%d', ?1, 'unixepoch') AS INTEGER))");
    sql_int(&sql, take->started_s);
    sql_int(&sql, take->origin == ORIGIN_DEMO);
    sql_text(&sql, *take->preset ? take->preset : NULL);
    sql_text(&sql, label.text);
    sql_real(&sql, target->bpm);
    sql_real(&sql,
             target->seeded ? (double)target->seed : NAN); // exact, since seeds are below 2^53
    sql_int(&sql, take->daily);
    const bool ok = sql_run(&sql, fault);
    *id = sqlite3_last_insert_rowid(journal->history->handle);
    return ok;
}

static bool store_details(const Journal *journal, const Take *take, int64_t id,
                          const Sounds *sounds, Fault *fault) {
    json_t *description = take_describe(take);
    char *text = description ? json_dumps(description, JSON_COMPACT) : NULL;
    json_decref(description);
    if (!text) {
        return FAIL_MEMORY(fault);
    }
    Sql sql = sql_begin(journal->history, "REPLACE INTO details VALUES (?, ?, ?, ?, ?, ?)");
    sql_int(&sql, id);
    sql_text(&sql, text);
    sql_text(&sql, sounds->click);
    sql_int(&sql, sounds->click_pct);
    sql_text(&sql, sounds->instrument);
    sql_int(&sql, sounds->kit_pct);
    free(text);
    return sql_run(&sql, fault);
}

static bool store_messages(const Journal *journal, const Take *take, int64_t id, Fault *fault) {
    Sql sql = sql_begin(journal->history, "REPLACE INTO messages VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (size_t i = 0; i < journal->pending.count; i++) {
        const TakeMessage *timed = &journal->pending.items[i];
        const int64_t values[] = {id,
                                  journal->written + (int64_t)i,
                                  take_frame(take, timed->ms),
                                  timed->source,
                                  timed->message.status,
                                  timed->message.key,
                                  timed->message.value};
        for (size_t v = 0; v < COUNT_OF(values); v++) {
            sql_int(&sql, values[v]);
        }
        sql_row(&sql);
    }
    return sql_end(&sql, fault);
}

static bool store_progress(const Journal *journal, const Take *take, int64_t id, Fault *fault) {
    Sql sql = sql_begin(journal->history, "UPDATE takes SET end_ms = ?1, seconds = max(0, ?1 / "
                                          "1000), dropouts = ?2, lost_messages = ?3 WHERE id = ?4");
    sql_real(&sql, take->end_ms);
    sql_int(&sql, take->dropouts);
    sql_int(&sql, take->lost_messages);
    sql_int(&sql, id);
    return sql_run(&sql, fault);
}

static bool store_silences(const Journal *journal, const Take *take, int64_t id,
                           const Groove *groove, Fault *fault) {
    Sql sql = sql_begin(journal->history, "INSERT INTO silences VALUES (?, ?, ?, ?, ?, ?, ?)");
    // Not playing says nothing of a player's timing.
    for (size_t i = 0; i < groove->gaps.count && groove->failure != TRACKING_NO_PATTERN &&
                       groove->failure != TRACKING_NO_STROKES;
         i++) {
        const Gap *gap = &groove->gaps.items[i];
        sql_int(&sql, id);
        sql_int(&sql, gap->start_beat);
        sql_real(&sql, gap->bpm);
        sql_real(&sql, (double)gap->beats /
                           schedule_section_at(&take->schedule, gap->start_beat)->metre.beats);
        sql_int(&sql, gap->score);
        sql_real(&sql, gap->end_drift_ms);
        sql_real(&sql, gap->tempo_error_pct);
        sql_row(&sql);
    }
    return sql_end(&sql, fault);
}

static bool store_result(const Journal *journal, const Take *take, int64_t id, const Result *result,
                         Fault *fault) {
    const Assessment *assessment = &result->assessment;
    Sql sql = sql_begin(journal->history,
                        "UPDATE takes SET exercise = ?, course = ?, scorer = ?, complete = ?, "
                        "counts = ?, hits = ?, scoring = ?, score = "
                        "?, spread_ms = ?, end_drift_ms = ?, tempo_error_pct = ? WHERE id = ?");
    sql_int(&sql, take->exercise);
    sql_text(&sql, phrase_exercise_label(take).text);
    sql_int(&sql, SCORER_VERSION);
    sql_int(&sql, take->complete);
    // An endless drill can be stopped after one lucky bar, so it sets no records.
    sql_int(&sql, take->complete && take_is_reliable(take) && take->origin == ORIGIN_LIVE &&
                      result->hits.count > 0 && !take->rules.may_rest);
    sql_int(&sql, (int64_t)result->hits.count);
    sql_text(&sql, SCORING_NAMES[assessment->scoring]);
    sql_int(&sql, assessment->score);
    sql_real(&sql, assessment->groove.spread_ms);
    sql_real(&sql, assessment->gaps.count ? ARRAY_LAST(&assessment->gaps)->end_drift_ms : NAN);
    sql_real(&sql, assessment->groove.tempo_error_pct);
    sql_int(&sql, id);
    return sql_run(&sql, fault) && (scoring_is_game(assessment->scoring) ||
                                    store_silences(journal, take, id, &assessment->groove, fault));
}

// One transaction. `result` is NULL while the round goes on.
static bool store(Journal *journal, Take *take, const Sounds *sounds, const Result *result,
                  Fault *fault) {
    const History *history = journal->history;
    sqlite3_busy_timeout(history->handle, result ? PATIENT_MS : HASTY_MS);
    const bool begun = sql_exec(history, "BEGIN IMMEDIATE", fault);
    const bool busy = !begun && sqlite3_errcode(history->handle) == SQLITE_BUSY;
    sqlite3_busy_timeout(history->handle, PATIENT_MS);
    if (!begun) {
        return busy && !result;
    }
    const size_t parts = (size_t)schedule_end_beat(&take->schedule) + take->outages.count +
                         take->tempo.count + take->sources.count;
    int64_t id = take->id;
    const bool ok = (id || insert_take(journal, take, &id, fault)) &&
                    ((parts == journal->described && !result) ||
                     store_details(journal, take, id, sounds, fault)) &&
                    store_messages(journal, take, id, fault) &&
                    store_progress(journal, take, id, fault) &&
                    (!result || store_result(journal, take, id, result, fault));
    if (!sql_finish_transaction(history, ok, fault)) {
        return false;
    }
    take->id = id;
    journal->described = parts;
    journal->written += (int64_t)journal->pending.count;
    journal->pending.count = 0;
    return true;
}

bool journal_accept(Journal *journal, TakeMessages *messages) {
    if (!ARRAY_RESERVE(&journal->pending, journal->pending.count + messages->count)) {
        return false;
    }
    for (size_t i = 0; i < messages->count; i++) {
        journal->pending.items[journal->pending.count++] = messages->items[i];
    }
    messages->count = 0;
    return true;
}

bool journal_flush(Journal *journal, Take *take, const Sounds *sounds, Fault *fault) {
    return store(journal, take, sounds, NULL, fault);
}

bool journal_finish(Journal *journal, Take *take, const Sounds *sounds, const Result *result,
                    Fault *fault) {
    return store(journal, take, sounds, result, fault);
}

void journal_cleanup(Journal *journal) {
    ARRAY_CLEANUP(&journal->pending);
}
