#include "engine/base/rng.h"

#include "engine/base/maths.h"

static const uint64_t STRIDE = 0x9E3779B97F4A7C15;

uint64_t rng_next(Rng *rng) {
    rng->state += STRIDE;
    uint64_t mixed = rng->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
}

double rng_uniform(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

double rng_normal(Rng *rng) {
    const double radius = sqrt(-2 * log(1 - rng_uniform(rng)));
    return radius * cos(TAU * rng_uniform(rng));
}

double rng_uniform_at(uint64_t seed, uint64_t index) {
    Rng rng = {seed + index * STRIDE};
    return rng_uniform(&rng);
}
