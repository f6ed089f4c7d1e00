/* sightline-soak: bots play a match, and any broken invariant fails the run. */
#include <stdlib.h>
#include <string.h>

#include "server/soak/comparison.h"
#include "server/soak/html_report.h"
#include "server/soak/junit_report.h"
#include "server/soak/merge.h"
#include "server/soak/ramp.h"
#include "server/soak/report.h"
#include "server/soak/report_print.h"
#include "server/soak/run_control.h"
#include "server/soak/runner.h"
#include "server/soak/shrinker.h"
#include "server/soak/thresholds.h"
#include "shared/platform/log.h"

static bool save_json(const char *path, const json_t *report, const Results *results, Error *error)
{
    (void)results;
    char *json = report_text(report);
    bool written = file_write_atomically(path, json, strlen(json), error);
    free(json);
    return written;
}

/* A report that is lost fails the soak, and those that follow it say so. */
static void save(const char *path,
                 bool (*write)(const char *, const json_t *, const Results *, Error *),
                 const SoakSettings *settings, Results *results)
{
    if (!path || !path[0]) {
        return;
    }
    Error error;
    json_t *report = report_make(settings, results);
    if (!write(path, report, results, &error)) {
        violations_add(&results->violations, "output_lost", 0, "%s", error.text);
        results_fail_all_runs(results);
    }
    json_decref(report);
}

static bool print_report(const SoakSettings *settings, const Results *results, Error *error)
{
    json_t *report = report_make(settings, results);
    if (settings->json) {
        char *json = report_text(report);
        fputs(json, stdout);
        free(json);
    } else {
        report_print_figures(report, stdout);
    }
    if (!settings->json || results->violations.total > 0) {
        report_print_verdict(report, settings->json ? stderr : stdout);
    }
    json_decref(report);
    return fflush(stdout) == 0 || error_set(error, "cannot print the report");
}

static bool publish(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error)
{
    save(settings->html, html_report_write, settings, results);
    save(out_folder_claim(folder, OUT_PAGE).text, html_report_write, settings, results);
    save(out_folder_claim(folder, OUT_REPORT).text, save_json, settings, results);
    save(settings->junit, junit_report_write, settings, results);
    return print_report(settings, results, error);
}

/* Every input is read before any output is touched. Returns the status to exit with. */
static bool measure(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error)
{
    if (settings->merge.count > 0) {
        thresholds_apply(settings, results);
        return true;
    }
    run_control_begin(settings->budget_s);
    if (settings->ramp) {
        return ramp_run(settings, folder, results, error);
    }
    if (!runner_run(settings, folder, results, error)) {
        return false;
    }
    shrinker_run(settings, virtual_run_try, folder, results);
    return true;
}

/* `base` is NULL without --compare. */
static int run_and_report(const SoakSettings *settings, const json_t *base, Results *results)
{
    Error error;
    OutFolder *folder = NULL;
    int status = outputs_prepare(settings, &folder, &error);
    if (status != PROGRAM_CONTINUE) {
        log_error("%s", error.text);
        return status;
    }
    bool measured = measure(settings, folder, results, &error);
    if (measured && base) {
        comparison_apply(base, settings, results);
    }
    bool reported = measured && publish(settings, folder, results, &error);
    if (!reported) {
        log_error("%s", error.text);
    }
    out_folder_close(folder);
    return reported && results->violations.total == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Every input is read before any output is touched. Returns the status to exit with. */
static int soak(SoakSettings *settings, Results *results)
{
    Error error;
    Scenario scenario = scenario_make(settings, settings->seed);
    if (!scenario_check(&scenario, &error) || !thresholds_check(&scenario, &error) ||
        (settings->merge.count > 0 && !merge_reports(settings, results, &error))) {
        return command_line_refuse(&error);
    }
    json_t *base = settings->compare ? comparison_load_base(settings, results, &error) : NULL;
    if (settings->compare && !base) {
        return command_line_refuse(&error);
    }
    int status = run_and_report(settings, base, results);
    json_decref(base);
    return status;
}

int main(int argc, char **argv)
{
    static SoakSettings settings;
    int status = command_line_parse(&settings, argc, argv);
    if (status == PROGRAM_CONTINUE) {
        Results *results = results_create(settings.seed);
        status = soak(&settings, results);
        results_destroy(results);
    }
    return status;
}
