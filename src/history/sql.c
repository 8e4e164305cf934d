#include "src/history/sql.h"

#include <math.h>

static bool check(const History *history, int status, Fault *fault) {
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
        return FAIL(fault,
                    "the history %s is damaged (%s); restore it from a backup, or move it away to "
                    "start a new one",
                    history->path.text, sqlite3_errstr(status));
    }
    if (status == SQLITE_READONLY) {
        return FAIL(fault, "the history %s is read-only", history->path.text);
    }
    return status == SQLITE_OK ||
           FAIL(fault, "cannot use the history %s: %s", history->path.text, sqlite3_errstr(status));
}

Sql sql_begin(const History *history, const char *text) {
    Sql sql = {.history = history};
    sql.status = sqlite3_prepare_v2(history->handle, text, -1, &sql.statement, NULL);
    return sql;
}

bool sql_end(Sql *sql, Fault *fault) {
    sqlite3_finalize(sql->statement);
    return check(sql->history, sql->status, fault);
}

void sql_int(Sql *sql, int64_t value) {
    sql->status =
        sql->status ? sql->status : sqlite3_bind_int64(sql->statement, ++sql->column, value);
}

void sql_real(Sql *sql, double value) {
    sql->status =
        sql->status ? sql->status : sqlite3_bind_double(sql->statement, ++sql->column, value);
}

void sql_text(Sql *sql, const char *value) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLITE_TRANSIENT is such a cast
    sql->status =
        sql->status ? sql->status
                    : sqlite3_bind_text(sql->statement, ++sql->column, value, -1, SQLITE_TRANSIENT);
}

bool sql_row(Sql *sql) {
    const int status = sql->status ? sql->status : sqlite3_step(sql->statement);
    sql->column = 0;
    if (status != SQLITE_ROW) {
        sql->status = status == SQLITE_DONE ? SQLITE_OK : status;
        sqlite3_reset(sql->statement);
    }
    return status == SQLITE_ROW;
}

bool sql_run(Sql *sql, Fault *fault) {
    while (sql_row(sql)) {
    }
    return sql_end(sql, fault);
}

int64_t sql_next_int(Sql *sql) {
    return sqlite3_column_int64(sql->statement, sql->column++);
}

double sql_next_real(Sql *sql) {
    sqlite3_value *value = sqlite3_column_value(sql->statement, sql->column++);
    return sqlite3_value_type(value) == SQLITE_NULL ? NAN : sqlite3_value_double(value);
}

const char *sql_next_text(Sql *sql) {
    const unsigned char *text = sqlite3_column_text(sql->statement, sql->column++);
    return text ? (const char *)text : "";
}

bool sql_exec(const History *history, const char *script, Fault *fault) {
    return check(history, sqlite3_exec(history->handle, script, NULL, NULL, NULL), fault);
}

bool sql_finish_transaction(const History *history, bool ok, Fault *fault) {
    ok = ok && sql_exec(history, "COMMIT", fault);
    if (!ok) {
        sqlite3_exec(history->handle, "ROLLBACK", NULL, NULL, NULL);
    }
    return ok;
}
