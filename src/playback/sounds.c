#include "src/playback/sounds.h"

#include "src/formats/audio_reader.h"
#include "src/formats/value.h"
#include "src/lv2/host/host.h"
#include "src/sounds/builtin.h"

#include <string.h>

#define LONGEST_FILE_S 5.0 // in which the click is looked for

Gains sounds_gains(const Sounds *sounds) {
    return (Gains){(float)sounds->click_pct / 100, (float)sounds->kit_pct / 100};
}

static ClickSound *load_click(const char *path, uint32_t rate_hz, Fault *fault) {
    Sample recording;
    uint32_t recording_rate_hz = 0;
    if (!audio_read_sample(path, LONGEST_FILE_S, &recording, &recording_rate_hz, fault)) {
        return NULL;
    }
    const bool silent = sample_peak(recording) < 1e-6F;
    ClickSound *click = silent ? NULL : click_sound_from(recording, recording_rate_hz, rate_hz);
    free(recording.data);
    return click    ? click
           : silent ? FAIL_NULL(fault, "%s is silent, so it cannot be the click", path)
                    : FAIL_MEMORY_NULL(fault);
}

ClickSound *sounds_make_click(const Sounds *sounds, uint32_t rate_hz, Fault *fault) {
    const int style = value_choice(sounds->click, CLICK_STYLE_NAMES, CLICK_STYLES, fault);
    if (style < 0) {
        return load_click(sounds->click, rate_hz, fault);
    }
    ClickSound *click = click_sound_new((ClickStyle)style, rate_hz);
    return click ? click : FAIL_MEMORY_NULL(fault);
}

bool sounds_make_instrument(const Sounds *sounds, uint32_t rate_hz, bool live,
                            Instrument **instrument, Fault *fault) {
    *instrument = NULL;
    if (strcmp(sounds->instrument, SOUND_NONE) == 0) {
        return true;
    }
    if (strchr(sounds->instrument, ':')) {
        *instrument = host_instrument_new(sounds->instrument, rate_hz, live, fault);
        return *instrument != NULL;
    }
    *instrument = builtin_new(rate_hz);
    return *instrument || FAIL_MEMORY(fault);
}
