#include "server/soak/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "server/soak/report.h"
#include "shared/base/memory.h"
#include "shared/math/scalar.h"

enum { WINDOWS_MIN = 5 };

/* A change counts once it passes its noise and both of these. Noise within a run cannot show how
 * a machine differs from one run to the next. */
typedef struct {
    const char *key;
    double least_percent; /* NAN for one that is only shown. */
    double least_change;
} Figure;

static const Figure figures[] = {
    {"tick_us.p50", 15, 0},
    {"tick_us.p99", NAN, 0}, /* It tells more of what else the machine did than of the build. */
    {"down_bytes_per_client_s", 5, 0},
    {"up_bytes_per_client_s", 5, 0},
    {"server_heap_kib.end", 10, 1024},
};

/* ---- Noise ---- */

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static double in_window(const json_t *report, size_t window, int figure)
{
    const json_t *windows = report_find(report, "raw.windows");
    return json_number_value(json_array_get(json_array_get(windows, window), (size_t)figure));
}

/* Three standard errors of the change. Each window is set against its like, so that a busy part of
 * the match is not taken for noise, and medians keep one hiccup from hiding all. NAN if unknown. */
static double noise_percent(const json_t *base, const json_t *report, int figure)
{
    static const double sigmas_per_deviation = 1.4826; /* Of a normal distribution. */
    size_t windows = json_array_size(report_find(report, "raw.windows"));
    double *changes = NEW_ARRAY(double, windows + 1);
    size_t count = 0;
    for (size_t i = 0; i < windows; i++) {
        if (in_window(base, i, figure) > 0 && in_window(report, i, figure) > 0) {
            changes[count++] = 100 * log(in_window(report, i, figure) / in_window(base, i, figure));
        }
    }
    double noise = NAN;
    if (count >= WINDOWS_MIN) {
        double middle = median(changes, count);
        for (size_t i = 0; i < count; i++) {
            changes[i] = fabs(changes[i] - middle);
        }
        noise = 3 * sigmas_per_deviation * median(changes, count) / sqrt((double)count);
    }
    free(changes);
    return noise;
}

/* ---- The verdict ---- */

static const char *verdict_on(const Figure *figure, double change, double percent, double noise)
{
    if (isnan(figure->least_percent)) {
        return "not judged";
    }
    if (isnan(percent) || isnan(noise)) {
        return "unmeasured";
    }
    if (fabs(percent) <= figure->least_percent || fabs(change) <= figure->least_change) {
        return "same";
    }
    if (fabs(percent) <= noise) {
        return "unclear";
    }
    return change > 0 ? "worse" : "better";
}

static json_t *number_or_null(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *comparison_make(const json_t *base, const json_t *report)
{
    json_t *rows = json_array();
    for (int i = 0; i < COUNT_OF(figures); i++) {
        double was = report_number(base, figures[i].key);
        double now = report_number(report, figures[i].key);
        if (was > 0 || now > 0) {
            double percent = was > 0 && now > 0 ? 100 * (now / was - 1) : NAN;
            double noise = noise_percent(base, report, i);
            json_array_append_new(rows,
                                  json_pack("{sssfsfsososs}", "figure", figures[i].key, "base", was,
                                            "now", now, "change_percent", number_or_null(percent),
                                            "noise_percent", number_or_null(noise), "verdict",
                                            verdict_on(&figures[i], now - was, percent, noise)));
        }
    }
    return rows;
}

static void judge(const json_t *row, Results *results)
{
    const char *key = report_string(row, "figure");
    const char *verdict = report_string(row, "verdict");
    if (strcmp(verdict, "worse") == 0) {
        violations_add(&results->violations, THRESHOLD_PREFIX "regressed", 0,
                       "%s went from %g to %g: %+.1f%%, with %.1f%% of noise", key,
                       report_number(row, "base"), report_number(row, "now"),
                       report_number(row, "change_percent"), report_number(row, "noise_percent"));
    } else if (strcmp(verdict, "unmeasured") == 0) {
        violations_add(&results->violations, THRESHOLD_PREFIX "unmeasured", 0,
                       "%s cannot be compared: both runs must measure it for %d s", key,
                       WINDOWS_MIN);
    } else if (strcmp(verdict, "unclear") == 0) {
        results_note_skipped(
            results,
            json_sprintf(
                "--compare of %s: its change is large, but so is its noise. Run for longer", key));
    }
}

void comparison_apply(const json_t *base, const SoakSettings *settings, Results *results)
{
    uint64_t found = results->violations.total;
    json_t *report = report_make(settings, results);
    json_t *rows = comparison_make(base, report);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        judge(json_array_get(rows, i), results);
    }
    results_put_section(results, "comparison", rows);
    json_decref(report);
    if (results->violations.total > found) {
        results_fail_all_runs(results);
    }
}

json_t *comparison_load_base(const SoakSettings *settings, const Results *results, Error *error)
{
    json_t *base = report_load(settings->compare, error);
    json_t *report = report_make(settings, results);
    const char *scenario = report_string(report, "scenario");
    bool fits = base != NULL;
    if (fits && strcmp(scenario, report_string(base, "scenario")) != 0) {
        fits = error_set(error, "%s is of '%s', but this is '%s'", settings->compare,
                         report_string(base, "scenario"), scenario);
    } else if (fits && json_array_size(report_find(base, "raw.windows")) < WINDOWS_MIN) {
        fits = error_set(error, "%s: a run of under %d s cannot show its noise", settings->compare,
                         WINDOWS_MIN);
    }
    json_decref(report);
    if (!fits) {
        error_set(error, "--compare: %s", error->text);
        json_decref(base);
    }
    return fits ? base : NULL;
}

void comparison_print(const json_t *report, FILE *out)
{
    const json_t *rows = json_object_get(report, "comparison");
    if (!rows) {
        return;
    }
    fprintf(out, "%-24s %10s %10s %8s %7s\n", "Compared", "base", "now", "change", "noise");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        fprintf(out, "%-24s %10.1f %10.1f %+7.1f%% %6.1f%%  %s\n", report_string(row, "figure"),
                report_number(row, "base"), report_number(row, "now"),
                report_number(row, "change_percent"), report_number(row, "noise_percent"),
                report_string(row, "verdict"));
    }
    fputc('\n', out);
}
