/* How high a measurement has been over the last four seconds, not counting one freak. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PEAK_SPANS = 12,
    PEAK_SPAN_TICKS = 20,
};

/* All zero is empty. */
typedef struct {
    float highest[PEAK_SPANS];
    int count;
    int newest;
    int64_t newest_span;
} Peak;

void peak_note(Peak *peak, float value, double now_ticks);

/* The second highest of the spans' highest values. It is the highest while there are too few to
 * call one a freak, and `fallback` while there are none. */
float peak_level(const Peak *peak, float fallback);
