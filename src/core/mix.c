#include "src/core/mix.h"

#include "engine/base/wide.h"

#include <math.h>
#include <string.h>

#define KNEE 0.75F

// Leaves the signal alone below the knee, and bends what is above so that it stays under full
// scale. It has no memory, so it adds no latency and silence stays exact.
static float limit(float value) {
    const float over = (fabsf(value) - KNEE) / (1 - KNEE);
    return over <= 0 ? value : copysignf(KNEE + (1 - KNEE) * over / (1 + over), value);
}

static void write_bus(float *restrict out, const float *restrict click, const float *restrict kit,
                      Gains gains, uint32_t frames) {
    if (click && kit) {
        for (uint32_t i = 0; i < frames; i++) {
            out[i] = limit(click[i] * gains.click + kit[i] * gains.kit);
        }
    } else if (click || kit) {
        const float *in = click ? click : kit;
        const float gain = click ? gains.click : gains.kit;
        for (uint32_t i = 0; i < frames; i++) {
            out[i] =
                limit(in[i] * gain + 0.0F); // adding zero turns a negative zero into plain zero
        }
    } else {
        memset(out, 0, frames * sizeof *out);
    }
}

static void write_with_song(float *restrict out, const float *click, const float *kit,
                            const float *song, Gains gains, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        out[i] = limit((click ? click[i] * gains.click : 0) + (kit ? kit[i] * gains.kit : 0) +
                       song[i] * gains.song + 0.0F);
    }
}

WIDE void mix(const Stems *stems, Gains gains, float *const out[BUS_COUNT], uint32_t from,
              uint32_t frames) {
    const float *const kit[BUS_COUNT] = {stems->kit_left, stems->kit_right, NULL, stems->kit_left,
                                         stems->kit_right};
    for (int bus = 0; bus < BUS_COUNT; bus++) {
        if (bus <= BUS_RIGHT && out[bus] && stems->song[bus]) {
            write_with_song(out[bus] + from, stems->click, kit[bus], stems->song[bus], gains,
                            frames);
        } else if (out[bus]) {
            write_bus(out[bus] + from, bus <= BUS_CLICK ? stems->click : NULL, kit[bus], gains,
                      frames);
        }
        // A backing track has its level from elsewhere, so it is not bent, only kept within full
        // scale.
        for (uint32_t i = 0; bus <= BUS_RIGHT && out[bus] && stems->backing[bus] && i < frames;
             i++) {
            out[bus][from + i] = fminf(1, fmaxf(-1, out[bus][from + i] + stems->backing[bus][i]));
        }
    }
}
