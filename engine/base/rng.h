// SplitMix64: the same numbers from the same seed on every machine and in every release.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state; // starts as the seed
} Rng;

uint64_t rng_next(Rng *rng);
double rng_uniform(Rng *rng); // in [0, 1)
double rng_normal(Rng *rng);  // mean 0, standard deviation 1

// The uniform number for `index`, without drawing the ones before it.
double rng_uniform_at(uint64_t seed, uint64_t index);
