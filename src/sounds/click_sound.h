// The sounds of the click, one for each level. Not for the audio thread.
#pragma once

#include "engine/time/pattern.h"
#include "src/sounds/sample.h"

typedef enum { CLICK_BEEP, CLICK_WOOD, CLICK_STICK, CLICK_COWBELL, CLICK_STYLES } ClickStyle;

extern const char *const CLICK_STYLE_NAMES[CLICK_STYLES];

typedef struct {
    double pitch, gain;
} ClickTone;

extern const ClickTone CLICK_TONES[CLICK_LEVELS];

// Each sample starts on a value other than zero, so that its first frame is the click's time.
typedef struct {
    Sample levels[CLICK_LEVELS];
} ClickSound;

// NULL when memory runs out.
ClickSound *click_sound_new(ClickStyle style, uint32_t rate_hz);
void click_sound_free(ClickSound *sound);
