#include "server/soak/report/results.h"

#include <uv.h>

#include "server/soak/report/growth.h"
#include "shared/base/memory.h"
#include "shared/platform/process.h"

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

void results_add_sample(Results *results)
{
    const Totals *totals = &results->totals;
    SeriesSample sample = {
        .game_s = (double)totals->ticks / TICK_HZ,
        .tick_p50_us = results->server.tick_us.p50,
        .tick_p99_us = results->server.tick_us.p99,
        .rss_kib = results->server.rss.end_kib,
        .heap_kib = results->server.heap.end_kib,
        .bytes_down = (double)totals->bytes_down,
        .bytes_up = (double)totals->bytes_up,
        .client_s = (double)totals->client_us / 1e6,
        .prediction_error_sum_m = (double)results->prediction_error_um.sum / 1e6,
        .predictions = (double)results->prediction_error_um.count,
    };
    series_note_heap(&results->series, sample.heap_kib);
    if (series_is_due(&results->series, sample.game_s)) {
        series_add(&results->series, sample);
    }
}

void results_mark_start_memory(Results *results)
{
    ServerFigures *server = &results->server;
    server->rss.start_kib = server->rss.end_kib;
    server->heap.start_kib = server->heap.end_kib;
}

void results_check_memory(Results *results)
{
    const SeriesSample *warm = growth_baseline(&results->series);
    if (warm) {
        results->server.rss.warm_kib = warm->rss_kib;
        results->server.heap.warm_kib = warm->heap_kib;
    }
    growth_check(&results->series, &results->findings);
}

void results_close_run(Results *results)
{
    results->totals.runs = 1;
    results->totals.failed_runs = results->findings.total > 0;
}

void results_fail_all_runs(Results *results)
{
    results->totals.failed_runs = results->totals.runs;
}

void results_merge(Results *results, const Results *run)
{
    merge_totals(&results->totals, &run->totals);
    merge_histogram(&results->round_ticks, &run->round_ticks);
    merge_histogram(&results->prediction_error_um, &run->prediction_error_um);
    merge_histogram(&results->tick_ns, &run->tick_ns);
    findings_merge(&results->findings, &run->findings);
    results->returns_unchecked |= run->returns_unchecked;
    results->stopped_by = run->stopped_by ? run->stopped_by : results->stopped_by;
    if (run->findings.seed == results->findings.seed) {
        results->series = run->series;
        results->plot = run->plot;
        results->server.rss.start_kib = run->server.rss.start_kib;
        results->server.heap.start_kib = run->server.heap.start_kib;
    }
}

void results_measure_own_server(Results *results)
{
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    results->server.known = true;
    results->server.tick_us = spread_of(&results->tick_ns, 1e-3);
    results->server.rss.end_kib = (double)bytes / 1024;
    results->server.heap.end_kib = (double)process_heap_bytes() / 1024;
}

Spread spread_of(const Histogram *histogram, double unit)
{
    return (Spread){.p50 = (double)histogram_quantile(histogram, 0.5) * unit,
                    .p99 = (double)histogram_quantile(histogram, 0.99) * unit,
                    .max = (double)histogram->max * unit};
}
