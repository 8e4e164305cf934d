// Results in words, so that every view of one says the same thing.
#pragma once

#include "engine/base/phrase.h"
#include "engine/exercise/result.h"

// "easy, Daily 2030-01-31: 84 BPM, 4 bars of click, 4 of silence"
Phrase phrase_round(const char *preset, bool daily, bool plain, const Target *target);
Phrase phrase_drill(const Drill *drill);
Phrase phrase_take(const Take *take);

// Its exercise in a list of bests: the preset, and its tempo and bars if they are not its own.
Phrase phrase_exercise_label(const Take *take);

Phrase phrase_time(int64_t since_1970_s); // local, as "2030-01-31 18:05"

Phrase phrase_landing(const Assessment *assessment, const Gap *gap);

// Its bar, length, score and landing.
Phrase phrase_gap(const Schedule *schedule, const Assessment *assessment, const Gap *gap);

Phrase phrase_latency(Latency latency); // "5.3 ms (assumed)"

Phrase phrase_verdict(const Assessment *assessment);

Phrase phrase_advice(const Take *take, const Assessment *assessment); // may be empty

// "It was stored as 583 (classic)..."; empty where the history has the same score.
Phrase phrase_stored(const Take *take, const Result *result);

// These append: the figures behind the score; what else the player should know of the take, as
// sentences; and what it was measured with.
void lines_of_figures(Lines *lines, const Take *take, const Assessment *assessment);
void lines_of_notes(Lines *lines, const Take *take, const Result *result);
void lines_of_conditions(Lines *lines, const Take *take, const Assessment *assessment);
