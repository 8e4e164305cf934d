// Writes a take to its journal on a thread of its own, so that a disk that stalls holds up neither
// the schedule nor the screen.
#pragma once

#include "src/history/journal.h"

typedef struct HistoryWriter HistoryWriter;

// The journal, and its history, are the scribe's until it has finished.
HistoryWriter *history_writer_new(Journal *journal, Fault *fault);
int64_t history_writer_finish(
    HistoryWriter *writer); // waits for the write under way, frees it, and returns the id

// Neither waits. The first gives the take its id once it has one, and fails once a write has. The
// second hands over a copy of the take and empties `messages`, unless the scribe is still busy.
bool history_writer_check(const HistoryWriter *writer, Take *take, Fault *fault);
bool history_writer_offer(HistoryWriter *writer, const Take *take, const Sounds *sounds,
                          TakeMessages *messages);
