// Summaries of a list of numbers.
#pragma once

#include <stddef.h>

// A running mean and scatter. A zeroed one is empty.
typedef struct {
    double count, mean;
    double squares; // of the distances from the mean, added up
} Moments;

void moments_add(Moments *moments, double value);
double moments_mean(const Moments *moments);      // NaN when empty
double moments_deviation(const Moments *moments); // the standard deviation; NaN below two values
double moments_error(const Moments *moments);     // the standard error of the mean; likewise
Moments moments_join(const Moments *one, const Moments *other);

// Reorders the values, in linear time. NaN for none.
double median(double *values, size_t count);
