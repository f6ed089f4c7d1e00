#include "protocol/session/peak.h"

#include <math.h>

#include "shared/math/scalar.h"

void peak_note(Peak *peak, float value, double now_ticks)
{
    int64_t span = (int64_t)(now_ticks / PEAK_SPAN_TICKS);
    if (peak->count > 0 && span == peak->newest_span) {
        peak->highest[peak->newest] = maxf(peak->highest[peak->newest], value);
        return;
    }
    peak->newest = peak->count < PEAK_SPANS ? peak->count++ : (peak->newest + 1) % PEAK_SPANS;
    peak->newest_span = span;
    peak->highest[peak->newest] = value;
}

float peak_level(const Peak *peak, float fallback)
{
    if (peak->count == 0) {
        return fallback;
    }
    float first = -INFINITY;
    float second = -INFINITY;
    for (int i = 0; i < peak->count; i++) {
        second = maxf(second, minf(first, peak->highest[i]));
        first = maxf(first, peak->highest[i]);
    }
    return peak->count < PEAK_SPANS / 2 ? first : second;
}
