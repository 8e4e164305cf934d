// Finds where sounds begin in a recording, as it streams by.
#pragma once

#include "engine/base/array.h"

#include <stdint.h>

typedef struct {
    double ms, strength;
} Attack;

typedef ARRAY(Attack) Attacks; // in time order

enum { ATTACK_BANDS = 3, ATTACK_HOPS = 16 };

// Set `rate_hz`, and zero the rest. Clean up its attacks.
typedef struct {
    uint32_t rate_hz;
    Attacks attacks;

    float low, middle;   // the signal below each crossover
    uint32_t hop_frames; // so far in this hop
    int64_t hops;
    float energies[ATTACK_HOPS][ATTACK_BANDS]; // rings, of the latest hops
    float rises[ATTACK_HOPS];
} AttackFinder;

// False when memory runs out.
bool attack_finder_hear(AttackFinder *finder, const float *left, const float *right, size_t frames);

// The attack that best fits a time, by its strength and its nearness; its strength is then weighed
// by that nearness, and is 0 for none.
Attack attack_near(const Attacks *attacks, double ms, double scatter_ms);
