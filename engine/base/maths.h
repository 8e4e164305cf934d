// Small sums that libm lacks.
#pragma once

#include <assert.h>
#include <math.h>
#include <stdint.h>

#define TAU 6.283185307179586
#define MS_PER_MINUTE 60000.0
#define SECONDS_PER_DAY 86400

static inline double square(double x) {
    return x * x;
}

static inline double clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

// The nearest whole number. A tie goes up on both sides of zero, unlike round().
static inline int64_t nearest(double x) {
    return (int64_t)floor(x + 0.5);
}

// The remainder that is never negative, for beats before beat 0.
static inline int32_t wrap(int64_t value, int32_t length) {
    assert(length > 0);
    return (int32_t)((value % length + length) % length);
}
