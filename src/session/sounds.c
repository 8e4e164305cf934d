#include "src/session/sounds.h"

#include "src/core/builtin.h"
#include "src/files/value.h"

#include <string.h>

Sounds sounds_default(void) {
    return (Sounds){"beep", SOUND_AUTO, DEFAULT_GAINS};
}

ClickSound *sounds_make_click(const Sounds *sounds, uint32_t rate_hz, Fault *fault) {
    const int style = value_choice(sounds->click, CLICK_STYLE_NAMES, CLICK_STYLES, fault);
    if (style < 0) {
        return NULL;
    }
    ClickSound *click = click_sound_new((ClickStyle)style, rate_hz);
    return click ? click : FAIL_MEMORY_NULL(fault);
}

bool sounds_make_instrument(const Sounds *sounds, uint32_t rate_hz, Instrument **instrument,
                            Fault *fault) {
    *instrument = NULL;
    if (strcmp(sounds->instrument, SOUND_NONE) == 0) {
        return true;
    }
    *instrument = builtin_new(rate_hz);
    return *instrument || FAIL_MEMORY(fault);
}

Render *sounds_make_render(const Sounds *sounds, uint32_t rate_hz, bool reveal, Fault *fault) {
    RenderSetup setup = {
        rate_hz, sounds->gains, reveal, {.click = sounds_make_click(sounds, rate_hz, fault)}};
    if (!setup.sounds.click ||
        !sounds_make_instrument(sounds, rate_hz, &setup.sounds.instrument, fault)) {
        loan_free(setup.sounds);
        return NULL;
    }
    Render *render = render_new(&setup);
    return render ? render : FAIL_MEMORY_NULL(fault);
}
