// Tells resting from stopping, where the player may play what they like.
#pragma once

#include "engine/scoring/performance.h"

// The scored beats in which the player had stopped. A rest of a beat or two is music, and so is a
// key that is held. So are up to two bars before they join, or any that they take as a habit.
int32_t rests_missed_beats(const Performance *performance);
