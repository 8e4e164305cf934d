// Findings as sentences.
#pragma once

#include "midi/take.h"
#include "src/files/phrase.h"

Phrase phrase_finding(const Finding *finding, const Take *take, const Assessment *assessment);

// Why no pulse was followed, as a sentence; "" if one was.
const char *doubt_reason(Doubt doubt);

// "a beat", "an eighth" and their like.
Phrase phrase_beats(double beats, Metre metre);
