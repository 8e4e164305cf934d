// A SoundFont as the pads' instrument.
#pragma once

#include "src/formats/sound.h"
#include "src/sounds/instrument.h"

Instrument *font_instrument_new(const SoundUnit *unit, uint32_t rate_hz, Fault *fault);
