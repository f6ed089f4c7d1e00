#include "shared/platform/histogram.h"

#include <math.h>

enum { STEPS = 1 << HISTOGRAM_STEP_BITS };

static int bucket_of(uint64_t sample)
{
    uint64_t leading = sample < UINT32_MAX ? sample : UINT32_MAX;
    int shift = 0;
    while (leading >= 2 * STEPS) {
        leading >>= 1;
        shift++;
    }
    return shift * STEPS + (int)leading;
}

static uint64_t greatest_in(int bucket)
{
    const int shift = bucket < 2 * STEPS ? 0 : bucket / STEPS - 1;
    return ((uint64_t)(bucket - shift * STEPS + 1) << shift) - 1;
}

void histogram_add(Histogram *histogram, uint64_t sample)
{
    histogram->buckets[bucket_of(sample)]++;
    histogram->count++;
    histogram->sum += sample;
    if (sample > histogram->max) {
        histogram->max = sample;
    }
}

uint64_t histogram_quantile(const Histogram *histogram, double fraction)
{
    const uint64_t rank = (uint64_t)ceil(fraction * (double)histogram->count);
    uint64_t seen = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->buckets[bucket];
        if (seen > 0 && seen >= rank) {
            return greatest_in(bucket) < histogram->max ? greatest_in(bucket) : histogram->max;
        }
    }
    return histogram->max;
}

uint64_t histogram_count_up_to(const Histogram *histogram, uint64_t limit)
{
    uint64_t count = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS && greatest_in(bucket) <= limit; bucket++) {
        count += histogram->buckets[bucket];
    }
    return count;
}
