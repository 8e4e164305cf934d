// Rests, each judged by the one stroke that ends it.
#pragma once

#include "engine/scoring/gap.h"
#include "engine/scoring/performance.h"

// Appends a gap for each rest that the click comes back from, and sets `*score` over them all.
// `offset_ms` is the player's usual one. False when memory runs out.
bool re_entry_judge(const Performance *performance, const Numbers *taps_ms, double offset_ms,
                    Gaps *gaps, int32_t *score);
