// Writes a take to its journal on a thread of its own, so that a disk that stalls holds up neither
// the schedule nor the screen.
#pragma once

#include "src/history/journal.h"

typedef struct Scribe Scribe;

// The journal, and its history, are the scribe's until it has finished.
Scribe *scribe_new(Journal *journal, Fault *fault);
int64_t
scribe_finish(Scribe *scribe); // waits for the write under way, frees it, and returns the id

// Neither waits. The first gives the take its id once it has one, and fails once a write has. The
// second hands over a copy of the take and empties `messages`, unless the scribe is still busy.
bool scribe_check(const Scribe *scribe, Take *take, Fault *fault);
bool scribe_offer(Scribe *scribe, const Take *take, const Sounds *sounds, TakeMessages *messages);
