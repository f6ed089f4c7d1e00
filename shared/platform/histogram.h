/* Percentiles of any number of samples, in fixed memory. Zero is an empty histogram. */
#pragma once

#include <stdint.h>

enum {
    HISTOGRAM_STEP_BITS = 6, /* 64 buckets to each doubling, so an error is under 1.6%. */
    HISTOGRAM_BUCKETS = (32 - HISTOGRAM_STEP_BITS + 1) << HISTOGRAM_STEP_BITS,
};

typedef struct {
    uint64_t buckets[HISTOGRAM_BUCKETS];
    uint64_t count;
    uint64_t sum;
    uint64_t max;
} Histogram;

/* Choose a unit in which whole numbers are fine enough. Percentiles stop at 2^32 - 1. */
void histogram_add(Histogram *histogram, uint64_t sample);

/* With 0.99, a value that 99% of the samples do not exceed. Exact below 128, and never too low or
 * above the maximum. 0 with no samples. */
uint64_t histogram_quantile(const Histogram *histogram, double fraction);

/* How many samples are certainly at most `limit`. */
uint64_t histogram_count_up_to(const Histogram *histogram, uint64_t limit);
