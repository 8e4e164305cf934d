// Stores a take bit by bit while it is played, so that a crash leaves all but its last moment.
#pragma once

#include "engine/exercise/result.h"
#include "src/formats/settings.h"
#include "src/history/database.h"

// Set `history`, and zero the rest.
typedef struct {
    History *history;
    TakeMessages pending; // accepted, but not yet written
    int64_t written;
    size_t described; // how far its description had grown when that was last stored
} Journal;

// Moves the messages to the journal. False, leaving them, when memory runs out.
bool journal_accept(Journal *journal, TakeMessages *messages);

// Stores what is new, and gives the take its id the first time. While another instance is writing
// it does nothing, and succeeds: the next call catches up.
bool journal_flush(Journal *journal, Take *take, const Sounds *sounds, Fault *fault);

// Stores the rest, and the result.
bool journal_finish(Journal *journal, Take *take, const Sounds *sounds, const Result *result,
                    Fault *fault);

void journal_cleanup(Journal *journal);
