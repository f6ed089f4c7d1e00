#include "server/soak/report_print.h"

#include <inttypes.h>
#include <string.h>

#include "server/soak/comparison.h"
#include "server/soak/ramp.h"
#include "server/soak/report.h"
#include "server/soak/shrinker.h"
#include "shared/base/memory.h"

#define LABEL "%-18s"

static void print_percentiles(const json_t *report, const char *label, const char *key,
                              double scale, const char *unit, FILE *out)
{
    const json_t *percentiles = json_object_get(report, key);
    if (json_is_object(percentiles)) {
        fprintf(out, LABEL "median %.1f, p99 %.1f, max %.1f %s\n", label,
                scale * report_number(percentiles, "p50"),
                scale * report_number(percentiles, "p99"),
                scale * report_number(percentiles, "max"), unit);
    }
}

static void print_play(const json_t *report, FILE *out)
{
    double tick_hz = report_number(report, "tick_hz");
    const char *hash = json_string_value(json_object_get(report, "hash"));
    if (report_number(report, "runs") > 1) {
        fprintf(out, LABEL "%.0f, of which %.0f failed\n", "Runs", report_number(report, "runs"),
                report_number(report, "failed_runs"));
    }
    fprintf(out, LABEL "%.0f of %.0f joined\n", "Bots", report_number(report, "bots_joined"),
            report_number(report, "bots"));
    fprintf(out, LABEL "%.0f in %.1f s, ", "Ticks", report_number(report, "ticks"),
            report_number(report, "wall_seconds"));
    if (hash) {
        fprintf(out, "%.0f times real time, hash %s\n", tick_hz / TICK_HZ, hash);
    } else {
        fprintf(out, "%.2f Hz\n", tick_hz);
    }
    fprintf(out, LABEL "%.0f finished, %.0f won\n", "Rounds", report_number(report, "rounds"),
            report_number(report, "rounds_won"));
    if (report_number(report, "rounds") > 0) {
        print_percentiles(report, "Round length", "round_seconds", 1, "s", out);
    }
    fprintf(out, LABEL "%.0f kills, %.0f deaths, %.0f detections, %.0f deliveries\n", "Play",
            report_number(report, "kills"), report_number(report, "deaths"),
            report_number(report, "detections"), report_number(report, "deliveries"));
}

static void print_network(const json_t *report, FILE *out)
{
    fprintf(out, LABEL "%.0f received, %.0f lost, %.0f mismatched\n", "Snapshots",
            report_number(report, "snapshots.received"), report_number(report, "snapshots.lost"),
            report_number(report, "snapshots.mismatched"));
    fprintf(out, LABEL "%.0f B/s down, %.0f B/s up\n", "Each client",
            report_number(report, "down_bytes_per_client_s"),
            report_number(report, "up_bytes_per_client_s"));
    fprintf(out, LABEL "%.2f%% interpolated, %.2f%% extrapolated, %.2f%% frozen\n", "Frames",
            report_number(report, "frames_percent.interpolated"),
            report_number(report, "frames_percent.extrapolated"),
            report_number(report, "frames_percent.frozen"));
    print_percentiles(report, "Prediction error", "prediction_error_m", 1000, "mm", out);
    print_percentiles(report, "Bots' frames", "bot_frame_ms", 1, "ms apart", out);
    double leaves = report_number(report, "churn.leaves");
    double crashes = report_number(report, "churn.crashes");
    double stalls = report_number(report, "churn.stalls");
    double partitions = report_number(report, "churn.partitions");
    if (leaves + crashes + stalls + partitions > 0) {
        fprintf(out, LABEL "%.0f leaves, %.0f crashes, %.0f stalls, %.0f partitions\n", "Churn",
                leaves, crashes, stalls, partitions);
    }
}

static void print_memory(const json_t *report, const char *label, const char *key,
                         const char *growth_key, FILE *out)
{
    const json_t *use = json_object_get(report, key);
    if (!json_is_object(use)) {
        return;
    }
    fprintf(out, LABEL "%.0f KiB at the start, %.0f KiB at the end", label,
            report_number(use, "start"), report_number(use, "end"));
    if (json_is_number(json_object_get(report, growth_key))) {
        fprintf(out, ", %+.2f%% after the fifth minute", report_number(report, growth_key));
    }
    fputc('\n', out);
}

static void print_server(const json_t *report, FILE *out)
{
    print_percentiles(report, "Tick time", "tick_us", 1, "us", out);
    if (json_is_null(json_object_get(report, "hash"))) {
        print_percentiles(report, "Tick lateness", "lateness_us", 1, "us", out);
    }
    print_memory(report, "Resident memory", "server_rss_kib", "server_rss_growth_percent", out);
    print_memory(report, "Heap", "server_heap_kib", "server_heap_growth_percent", out);
}

static void print_row(const char *name, json_t *row, bool as_heading, FILE *out)
{
    fprintf(out, "%-9s", name);
    for (void *at = json_object_iter(row); at; at = json_object_iter_next(row, at)) {
        const char *key = json_object_iter_key(at);
        int width = max_int((int)strlen(key), 5);
        if (as_heading) {
            fprintf(out, "  %*s", width, key);
        } else {
            fprintf(out, "  %*.0f", width, json_number_value(json_object_iter_value(at)));
        }
    }
    fputc('\n', out);
}

/* Each row is an object, and all have the same keys. */
static void print_table(const char *title, json_t *rows, FILE *out)
{
    fputc('\n', out);
    print_row(title, json_object_iter_value(json_object_iter(rows)), true, out);
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        print_row(json_object_iter_key(at), json_object_iter_value(at), false, out);
    }
}

void report_print_figures(const json_t *report, FILE *out)
{
    print_play(report, out);
    print_network(report, out);
    print_server(report, out);
    print_table("Weapon", json_object_get(report, "by_weapon"), out);
    if (report_number(report, "by_transport.enet.bots") < report_number(report, "bots")) {
        print_table("Transport", json_object_get(report, "by_transport"), out);
    }
    print_table("Brain", json_object_get(report, "by_brain"), out);
    print_table("Skill", json_object_get(report, "by_skill"), out);
    fputc('\n', out);
    comparison_print(report, out);
    ramp_print(report, out);
}

void report_print_verdict(const json_t *report, FILE *out)
{
    const json_t *violations = json_object_get(report, "violations");
    for (size_t index = 0; index < json_array_size(violations); index++) {
        const json_t *item = json_array_get(violations, index);
        fprintf(out, "%s", report_string(item, "invariant"));
        if (report_number(item, "tick") > 0) {
            fprintf(out, " at tick %.0f", report_number(item, "tick"));
        }
        fprintf(out, ": %s\n", report_string(item, "detail"));
        const char *repeat = report_string(item, "repeat");
        if (strcmp(repeat, report_string(json_array_get(violations, index + 1), "repeat")) != 0) {
            fprintf(out, "  Repeat with: %s\n", repeat);
        }
    }
    shrinker_print(report, out);
    const json_t *skipped = json_object_get(report, "skipped");
    for (size_t index = 0; index < json_array_size(skipped); index++) {
        fprintf(out, "Skipped %s\n", json_string_value(json_array_get(skipped, index)));
    }
    double count = report_number(report, "violation_count");
    double longest_frame_s = report_number(report, "bot_frame_ms.max") / 1000;
    if (count > 0 && longest_frame_s > 1) {
        fprintf(out, "The bots once went %.1f s without a frame: this machine may be too busy\n",
                longest_frame_s);
    }
    if (count > 0) {
        fprintf(out, "FAILED with %.0f violation%s", count, count == 1 ? "" : "s");
    } else {
        fprintf(out, "PASSED");
    }
    const char *stopped_by = report_string(report, "stopped_by");
    if (strcmp(stopped_by, "end") != 0) {
        fprintf(out, " (stopped by %s)", stopped_by);
    }
    fputc('\n', out);
}
