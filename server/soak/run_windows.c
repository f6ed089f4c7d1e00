#include "server/soak/run_windows.h"

#include "shared/math/scalar.h"

enum { WINDOWS = 10 };

static double share(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* In the order of the figures that --compare judges, for the samples from `start` up to `end`. */
static json_t *window_json(const TimeSeries *series, int start, int end)
{
    const TimeSample first = start > 0 ? series->samples[start - 1] : (TimeSample){0};
    const TimeSample *last = &series->samples[end - 1];
    double p50_us = 0;
    double p99_us = 0;
    int timed = 0;
    for (int i = start; i < end; i++) {
        p50_us += series->samples[i].recent_tick_p50_us;
        p99_us += series->samples[i].recent_tick_p99_us;
        timed += series->samples[i].recent_tick_p99_us > 0;
    }
    double client_s = last->client_s - first.client_s;
    return json_pack("[fffff]", share(p50_us, timed), share(p99_us, timed),
                     share(last->bytes_down - first.bytes_down, client_s),
                     share(last->bytes_up - first.bytes_up, client_s), last->heap_kib);
}

json_t *run_windows_make(const TimeSeries *series)
{
    json_t *windows = json_array();
    int count = min_int(series->count, WINDOWS);
    for (int i = 0; i < count; i++) {
        json_array_append_new(windows, window_json(series, i * series->count / count,
                                                   (i + 1) * series->count / count));
    }
    return windows;
}
