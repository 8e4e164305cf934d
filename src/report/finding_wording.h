// Findings as sentences.
#pragma once

#include "engine/base/phrase.h"
#include "engine/scoring/take.h"

Phrase phrase_finding(const Finding *finding, const Take *take, const Assessment *assessment);

// Why no pulse was followed, as a sentence; "" if one was.
const char *tracking_failure_text(TrackingFailure failure);

// "a beat", "an eighth" and their like.
Phrase phrase_beats(double beats, Metre metre);
