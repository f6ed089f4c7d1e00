#include "server/soak/server_status.h"

#include "server/io/histogram_json.h"
#include "server/soak/report.h"

bool server_status_take(ServerStatus *status, const char *text, bool has_ramped_up,
                        Results *results)
{
    json_t *json = json_loads(text, 0, NULL);
    Histogram ticks;
    Histogram lateness;
    if (!histogram_json_read(report_find(json, "tick_us.histogram"), &ticks) ||
        !histogram_json_read(report_find(json, "lateness_us.histogram"), &lateness)) {
        json_decref(json);
        return false;
    }
    if (!status->latest) {
        status->earlier_ticks = ticks;
        status->earlier_lateness = lateness;
        status->earlier_violations = json_array_size(json_object_get(json, "violations"));
    }
    json_decref(status->latest);
    status->latest = json;
    samples_since(&ticks, &status->earlier_ticks);
    samples_since(&lateness, &status->earlier_lateness);
    ServerMetrics *metrics = &results->server;
    metrics->known = true;
    metrics->checks_invariants = json_object_get(json, "violations") != NULL;
    metrics->ticks = ticks;
    metrics->lateness_us = lateness;
    metrics->rss.end_kib = report_number(json, "rss_kib");
    metrics->heap.end_kib = report_number(json, "heap_kib");
    if (!status->has_start_memory) {
        results_mark_start_memory(results);
        status->has_start_memory = has_ramped_up;
    }
    return true;
}

void server_status_finish(ServerStatus *status, Results *results)
{
    const json_t *violations = json_object_get(status->latest, "violations");
    for (size_t i = 0; i < json_array_size(violations); i++) {
        const json_t *violation = json_array_get(violations, i);
        violations_add(&results->violations, report_string(violation, "invariant"),
                       (Tick)report_number(violation, "tick"), "%s%s",
                       report_string(violation, "detail"),
                       i < status->earlier_violations ? " (before this run)" : "");
    }
    json_decref(status->latest);
    status->latest = NULL;
}
