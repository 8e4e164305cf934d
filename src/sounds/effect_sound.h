// What a game plays in place of a click. Not for the audio thread.
#pragma once

#include "engine/time/pattern.h"
#include "src/sounds/sample.h"

// The caller frees its data, which is NULL when memory runs out.
Sample effect_sound_make(Effect effect, uint32_t rate_hz);
