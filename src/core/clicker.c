#include "src/core/clicker.h"

#include <string.h>

static void render_until(Clicker *clicker, uint32_t until) {
    const uint32_t from = clicker->rendered;
    if (clicker->sounded) {
        memset(clicker->block + from, 0, (until - from) * sizeof(float));
    }
    for (int v = 0; v < CLICK_VOICES; v++) {
        Sample *rest = &clicker->ringing[v];
        const uint32_t frames = rest->frames < until - from ? rest->frames : until - from;
        if (frames == 0) {
            continue;
        }
        if (!clicker->sounded) {
            memset(clicker->block, 0, until * sizeof(float));
            clicker->sounded = true;
        }
        float *restrict out = clicker->block + from;
        const float *restrict in = rest->data;
        for (uint32_t i = 0; i < frames; i++) {
            out[i] += in[i];
        }
        rest->data += frames;
        rest->frames -= frames;
    }
    clicker->rendered = until;
}

void clicker_start(Clicker *clicker, Sample sample, uint32_t offset) {
    render_until(clicker, offset);
    clicker->ringing[clicker->next_voice++ % CLICK_VOICES] = sample;
}

float *clicker_finish(Clicker *clicker, uint32_t frames) {
    render_until(clicker, frames);
    float *block = clicker->sounded ? clicker->block : NULL;
    clicker->rendered = 0;
    clicker->sounded = false;
    return block;
}

void clicker_reset(Clicker *clicker) {
    memset(clicker->ringing, 0, sizeof clicker->ringing);
}
