#include "src/playback/sounds.h"

#include "src/formats/text.h"
#include "src/formats/value.h"
#include "src/playback/recorded_click.h"

#include <string.h>
#include <unistd.h>

Gains sounds_gains(const Sounds *sounds) {
    return (Gains){(float)sounds->click_pct / 100, (float)sounds->kit_pct / 100,
                   (float)sounds->song_pct / 100};
}

ClickSound *sounds_make_click(const Sounds *sounds, uint32_t rate_hz, Fault *fault) {
    const int style = value_choice(sounds->click, CLICK_STYLE_NAMES, CLICK_STYLES, fault);
    if (style < 0) {
        return recorded_click_load(sounds->click, rate_hz, fault);
    }
    ClickSound *click = click_sound_new((ClickStyle)style, rate_hz);
    return click ? click : FAIL_MEMORY_NULL(fault);
}

bool sounds_forget_missing_click(Sounds *sounds) {
    const bool missing = *sounds->click == '/' && access(sounds->click, R_OK) != 0;
    if (missing) {
        TEXT_COPY(sounds->click, CLICK_STYLE_NAMES[CLICK_BEEP]);
    }
    return missing;
}
