#include "tests/soak/report/results.h"

#include <uv.h>

#include "shared/base/memory.h"

static void merge_totals(Totals *totals, const Totals *run)
{
    uint64_t *sums = (uint64_t *)totals;
    const uint64_t *counts = (const uint64_t *)run;
    for (size_t i = 0; i < sizeof(Totals) / sizeof(uint64_t); i++) {
        sums[i] += counts[i];
    }
}

static void merge_histogram(Histogram *histogram, const Histogram *run)
{
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        histogram->buckets[bucket] += run->buckets[bucket];
    }
    histogram->count += run->count;
    histogram->sum += run->sum;
    histogram->max = run->max > histogram->max ? run->max : histogram->max;
}

Results *results_create(uint64_t seed)
{
    Results *results = NEW(Results);
    results->findings.seed = seed;
    return results;
}

void results_close_run(Results *results)
{
    results->totals.runs = 1;
    results->totals.failed_runs = results->findings.total > 0;
}

void results_merge(Results *results, const Results *run)
{
    merge_totals(&results->totals, &run->totals);
    merge_histogram(&results->round_ticks, &run->round_ticks);
    merge_histogram(&results->prediction_error_um, &run->prediction_error_um);
    merge_histogram(&results->tick_ns, &run->tick_ns);
    findings_merge(&results->findings, &run->findings);
    results->joins_unchecked |= run->joins_unchecked;
    results->stopped_by = run->stopped_by ? run->stopped_by : results->stopped_by;
    if (run->findings.seed == results->findings.seed) {
        results->series = run->series;
        results->plot = run->plot;
        results->server.rss_start_kib = run->server.rss_start_kib;
    }
}

void results_measure_own_server(Results *results)
{
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    results->server.known = true;
    results->server.tick_us = spread_of(&results->tick_ns, 1e-3);
    results->server.rss_end_kib = (double)bytes / 1024;
}

Spread spread_of(const Histogram *histogram, double unit)
{
    return (Spread){.p50 = (double)histogram_quantile(histogram, 0.5) * unit,
                    .p99 = (double)histogram_quantile(histogram, 0.99) * unit,
                    .max = (double)histogram->max * unit};
}
