#include "src/core/fader.h"

#include <math.h>

static void fade_until(Fader *fader, uint32_t until) {
    if (!fader->in[0]) {
        fader->cut = fader->muted;
    }
    for (; fader->in[0] && fader->done < until; fader->done++) {
        fader->cut =
            fader->muted ? fminf(1, fader->cut + fader->step) : fmaxf(0, fader->cut - fader->step);
        for (int side = 0; side < 2; side++) {
            const float value = fader->in[side][fader->done];
            fader->out[side][fader->done] = isfinite(value) ? value * (1 - fader->cut) : 0;
        }
    }
}

void fader_set(Fader *fader, bool muted, uint32_t offset) {
    if (offset > 0) {
        fade_until(fader, offset);
    }
    fader->muted = muted;
}

void fader_finish(Fader *fader, uint32_t frames) {
    fade_until(fader, frames);
    fader->done = 0;
}
