// Stores a take bit by bit while it is played, so that a crash leaves all but its last moment.
#pragma once

#include "engine/exercise/result.h"
#include "src/formats/settings.h"
#include "src/history/database.h"

// Set `history`, and zero the rest.
typedef struct {
    History *history;
    size_t written;   // of the take's messages; lower it where later ones have moved
    size_t described; // how far its description had grown when that was last stored
} Journal;

// Stores what is new in one transaction, and gives the take its id the first time. `result` is NULL
// while the round goes on; it then does nothing while another instance is writing, and succeeds.
bool journal_store(Journal *journal, Take *take, const Sounds *sounds, const Result *result,
                   Fault *fault);

// Its exercise in a list of bests: the preset, and its tempo and bars if they are not its own.
Phrase journal_label(const Take *take);
