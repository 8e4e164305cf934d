#include "engine/base/statistics.h"

#include "engine/base/rng.h"

#include <math.h>

void moments_add(Moments *moments, double value) {
    const double before = value - moments->mean;
    moments->mean += before / ++moments->count;
    moments->squares += before * (value - moments->mean);
}

double moments_mean(const Moments *moments) {
    return moments->count > 0 ? moments->mean : NAN;
}

double moments_deviation(const Moments *moments) {
    return moments->count > 1 ? sqrt(moments->squares / (moments->count - 1)) : NAN;
}

double moments_error(const Moments *moments) {
    return moments_deviation(moments) / sqrt(moments->count);
}

Moments moments_join(const Moments *one, const Moments *other) {
    const double count = one->count + other->count;
    const double apart = other->mean - one->mean;
    const double share = count > 0 ? other->count / count : 0;
    return (Moments){count, one->mean + apart * share,
                     one->squares + other->squares + apart * apart * one->count * share};
}

static void swap(double *one, double *other) {
    const double kept = *one;
    *one = *other;
    *other = kept;
}

// Quickselect with a three-way split, since a machine's playing is all equal values.
static double nth_smallest(double *values, size_t count, size_t n) {
    Rng rng = {count};
    for (size_t low = 0, high = count;;) {
        const double pivot = values[low + rng_next(&rng) % (high - low)];
        size_t less = low;
        size_t more = high;
        for (size_t i = low; i < more;) {
            if (values[i] < pivot) {
                swap(&values[i++], &values[less++]);
            } else if (values[i] > pivot) {
                swap(&values[i], &values[--more]);
            } else {
                i++;
            }
        }
        if (n >= less && n < more) {
            return pivot;
        }
        low = n < less ? low : more;
        high = n < less ? less : high;
    }
}

double median(double *values, size_t count) {
    return count ? (nth_smallest(values, count, (count - 1) / 2) +
                    nth_smallest(values, count, count / 2)) /
                       2
                 : NAN;
}
