// Statements with bound values and one way to fail. Private to this folder.
#pragma once

#include "src/history/database.h"

#include <sqlite3.h>
#include <stdint.h>

struct History {
    sqlite3 *handle;
    Path path;
};

enum { PATIENT_MS = 5000, HASTY_MS = 20 }; // how long to wait for another instance

// A statement in use. Once anything has failed, the rest does nothing, and sql_end reports it.
typedef struct {
    const History *history;
    sqlite3_stmt *statement;
    int status;
    int column; // the next to bind or to read
} Sql;

Sql sql_begin(const History *history, const char *text);
bool sql_end(Sql *sql, Fault *fault);

// Each binds the next parameter. NaN and NULL bind as NULL.
void sql_int(Sql *sql, int64_t value);
void sql_real(Sql *sql, double value);
void sql_text(Sql *sql, const char *value);

// Steps to the next row. After the last, the statement is ready to be bound again.
bool sql_row(Sql *sql);
bool sql_run(Sql *sql, Fault *fault); // to its end, and ends it

// Each reads the next column. NULL reads as 0, NaN and "".
int64_t sql_next_int(Sql *sql);
double sql_next_real(Sql *sql);
const char *sql_next_text(Sql *sql); // good until the next row

bool sql_exec(const History *history, const char *script, Fault *fault);

// Commits if `ok`, and otherwise rolls back, leaving the fault as it is.
bool sql_finish_transaction(const History *history, bool ok, Fault *fault);
