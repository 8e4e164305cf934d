// Puts simulated takes in the history, through the same journal as a live round.
#pragma once

#include "src/history/journal.h"
#include "tests/support/simulate.h"

// The latest simulation as a finished take at 48 kHz, from a Roland kit with this name.
Take *archive_take(Simulation *simulation, const char *device, int64_t started_s);

// Returns its number.
int64_t archive_store(History *history, Take *take);

// Runs SQL on the history's file, as another program would.
void archive_sql(const char *script);

void archive_clear(void);
void archive_restore(const char *dump_path); // in place of the history

#define HISTORY_FILE "data/tempolock/history.db"
