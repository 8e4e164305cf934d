#include "engine/songs/attacks.h"

#include "engine/base/maths.h"

#define HOPS_PER_S 500
#define LOW_HZ 200.0
#define MIDDLE_HZ 3000.0
#define LEAST_RISE 1e-4F

enum { HALF = ATTACK_HOPS / 2 };

// Music has less energy the higher one goes, and sharper attacks.
static const float WEIGHTS[ATTACK_BANDS] = {1, 2, 4};

// How much louder the latest hops are than those before them.
static float rise(const AttackFinder *finder) {
    float halves[2][ATTACK_BANDS] = {0};
    for (uint32_t age = 0; age < ATTACK_HOPS; age++) {
        const float *energies = finder->energies[((uint32_t)finder->hops - age) % ATTACK_HOPS];
        for (int band = 0; band < ATTACK_BANDS; band++) {
            halves[age / HALF][band] += energies[band];
        }
    }
    float sum = 0;
    for (int band = 0; band < ATTACK_BANDS; band++) {
        const float louder = sqrtf(halves[0][band]) - sqrtf(halves[1][band]);
        sum += louder > 0 ? WEIGHTS[band] * louder : 0;
    }
    return sum / sqrtf((float)(HALF * finder->hop_frames));
}

static bool end_hop(AttackFinder *finder) {
    finder->rises[finder->hops % ATTACK_HOPS] = rise(finder);
    const int32_t middle = wrap(finder->hops - HALF, ATTACK_HOPS);
    const float peak = finder->rises[middle];
    bool highest = peak > LEAST_RISE;
    for (int32_t i = 0; highest && i < ATTACK_HOPS; i++) {
        highest = finder->rises[i] < peak || (finder->rises[i] == peak && i >= middle);
    }
    // The attack is somewhere in the first hop of the louder half.
    const double frame = ((double)finder->hops - 2 * HALF + 1.5) * finder->hop_frames;
    finder->hops++;
    finder->hop_frames = 0;
    memset(finder->energies[finder->hops % ATTACK_HOPS], 0, sizeof *finder->energies);
    return !highest || ARRAY_PUSH(&finder->attacks, (Attack){1000 * frame / finder->rate_hz, peak});
}

bool attack_finder_hear(AttackFinder *finder, const float *left, const float *right,
                        size_t frames) {
    const float low_share = (float)(1 - exp(-TAU * LOW_HZ / finder->rate_hz));
    const float middle_share = (float)(1 - exp(-TAU * MIDDLE_HZ / finder->rate_hz));
    const uint32_t hop_frames = finder->rate_hz / HOPS_PER_S;
    for (size_t i = 0; i < frames;) {
        float low = finder->low;
        float middle = finder->middle;
        float sums[ATTACK_BANDS] = {0};
        const size_t end =
            (size_t)fmin((double)frames, (double)(i + hop_frames - finder->hop_frames));
        finder->hop_frames += (uint32_t)(end - i);
        for (; i < end; i++) {
            const float value =
                left[i] + right[i] + 1e-9F; // which keeps silence off slow denormals
            low += low_share * (value - low);
            middle += middle_share * (value - middle);
            sums[0] += low * low;
            sums[1] += (middle - low) * (middle - low);
            sums[2] += (value - middle) * (value - middle);
        }
        finder->low = low;
        finder->middle = middle;
        for (int band = 0; band < ATTACK_BANDS; band++) {
            finder->energies[finder->hops % ATTACK_HOPS][band] += sums[band];
        }
        if (finder->hop_frames == hop_frames && !end_hop(finder)) {
            return false;
        }
    }
    return true;
}

Attack attack_near(const Attacks *attacks, double ms, double scatter_ms) {
    Attack best = {ms, 0};
    for (size_t i = ARRAY_COUNT_BELOW(attacks, Attack, ms, ms - 3 * scatter_ms);
         i < attacks->count && attacks->items[i].ms < ms + 3 * scatter_ms; i++) {
        const Attack *attack = &attacks->items[i];
        const double strength = attack->strength * exp(-square((attack->ms - ms) / scatter_ms) / 2);
        best = strength > best.strength ? (Attack){attack->ms, strength} : best;
    }
    return best;
}
