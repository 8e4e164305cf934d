// What a game plays in place of a click. Not for the audio thread.
#pragma once

#include "engine/time/pattern.h"
#include "src/sounds/sample.h"

// For the levels past CLICK_ACCENT. The caller frees its data, which is NULL when memory runs out.
Sample effect_sound_make(ClickLevel level, uint32_t rate_hz);
