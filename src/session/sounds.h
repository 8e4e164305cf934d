// The user's choice of click and of instrument, made into objects for the core.
#pragma once

#include "engine/fault.h"
#include "src/core/render.h"

#define SOUND_AUTO "auto" // the built-in kit, but not for a module that makes its own sound
#define SOUND_BUILTIN "builtin"
#define SOUND_NONE "none"

typedef struct {
    char click[PATH_SIZE]; // a built-in style
    char instrument[TEXT_SIZE];
    Gains gains;
} Sounds;

Sounds sounds_default(void);

ClickSound *sounds_make_click(const Sounds *sounds, uint32_t rate_hz, Fault *fault);

// `*instrument` is NULL where the pads make no sound.
bool sounds_make_instrument(const Sounds *sounds, uint32_t rate_hz, Instrument **instrument,
                            Fault *fault);

Render *sounds_make_render(const Sounds *sounds, uint32_t rate_hz, bool reveal, Fault *fault);
