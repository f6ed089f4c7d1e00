#include "server/soak/report/growth.h"

#include <math.h>
#include <stddef.h>

enum {
    LEAP_KIB = 4096, /* Buffers still grow to fit the busiest moment yet. */
    /* Those buffers grow in a few steps, and a leak keeps on. So a climb is a rise from each part
     * of the run to the next, bar one, by at least a quarter of the average. */
    CLIMB_PARTS = 12,
    CLIMB_KIB = 128,
    STEP_SHARE_MIN = 4 * (CLIMB_PARTS - 1),
};

const SeriesSample *growth_baseline(const Series *series)
{
    if (series->count == 0 || series->samples[series->count - 1].game_s < GROWTH_RUN_MIN_S) {
        return NULL;
    }
    const SeriesSample *warm = series->samples;
    while (warm->game_s < GROWTH_WARM_UP_S) {
        warm++;
    }
    return warm;
}

static bool check_leap(const char *what, double warm_kib, double end_kib, Findings *findings)
{
    bool leapt = end_kib - warm_kib > fmax(LEAP_KIB, warm_kib / 4);
    if (leapt) {
        findings_add(findings, "memory_grew", 0,
                     "%s went from %.0f KiB in the first five minutes to %.0f KiB at the end", what,
                     warm_kib, end_kib);
    }
    return leapt;
}

/* The least is what was never given back, whatever came and went above it. */
static double heap_floor_kib(const SeriesSample *samples, int count, int part)
{
    double least = INFINITY;
    for (int i = count * part / CLIMB_PARTS; i < count * (part + 1) / CLIMB_PARTS; i++) {
        least = fmin(least, samples[i].least_heap_kib);
    }
    return least;
}

static void check_climb(const SeriesSample *samples, int count, Findings *findings)
{
    double first_kib = heap_floor_kib(samples, count, 0);
    double last_kib = heap_floor_kib(samples, count, CLIMB_PARTS - 1);
    double rise_kib = last_kib - first_kib;
    int pauses = 0;
    for (int part = 1; part < CLIMB_PARTS; part++) {
        pauses += heap_floor_kib(samples, count, part) - heap_floor_kib(samples, count, part - 1) <
                  rise_kib / STEP_SHARE_MIN;
    }
    if (rise_kib > CLIMB_KIB && pauses <= 1) {
        double span_s = samples[count * (CLIMB_PARTS - 1) / CLIMB_PARTS].game_s - samples->game_s;
        findings_add(findings, "memory_grew", 0,
                     "the heap climbed steadily from %.0f KiB to %.0f KiB, %.0f KiB an hour",
                     first_kib, last_kib, rise_kib * 3600 / span_s);
    }
}

void growth_check(const Series *series, Findings *findings)
{
    const SeriesSample *warm = growth_baseline(series);
    if (!warm) {
        return;
    }
    const SeriesSample *end = &series->samples[series->count - 1];
    double warm_peak_kib = 0; /* The heap empties at each change of map. */
    for (const SeriesSample *sample = series->samples; sample <= warm; sample++) {
        warm_peak_kib = fmax(warm_peak_kib, sample->heap_kib);
    }
    if (!check_leap("the heap", warm_peak_kib, end->heap_kib, findings) &&
        !check_leap("resident memory", warm->rss_kib, end->rss_kib, findings)) {
        check_climb(warm, (int)(end - warm) + 1, findings);
    }
}
