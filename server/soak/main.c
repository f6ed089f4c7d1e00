/* sightline-soak: bots play a match, and any broken invariant fails the run. */
#include <stdlib.h>
#include <string.h>

#include "server/soak/report/limit.h"
#include "server/soak/report/page.h"
#include "server/soak/report/report.h"
#include "server/soak/report/summary.h"
#include "server/soak/run/out_folder.h"
#include "server/soak/run/outputs.h"
#include "server/soak/run/socket_run.h"
#include "server/soak/run/stop.h"
#include "server/soak/run/sweep.h"
#include "server/soak/run/virtual_run.h"
#include "shared/platform/log.h"

/* Returns PROGRAM_CONTINUE, or the status to exit with. */
static int prepare_outputs(const Settings *settings, OutFolder **folder, Error *error)
{
    if (settings->out && !out_folder_make(settings->out, error)) {
        return EXIT_FAILURE;
    }
    if (!outputs_are_apart(settings, error)) {
        return EXIT_USAGE;
    }
    if (!outputs_can_write_page(settings, error)) {
        return EXIT_FAILURE;
    }
    *folder = settings->out ? out_folder_open(settings, error) : NULL;
    return *folder || !settings->out ? PROGRAM_CONTINUE : EXIT_FAILURE;
}

static bool soak(const Settings *settings, OutFolder *folder, Results *results, Error *error)
{
    stop_arm(settings->budget_s);
    Progress progress = progress_make();
    Plan plan = plan_make(settings, settings->seed);
    RunFiles files = {0};
    if (settings->seeds == 0 && !settings->connect) {
        files.recording = out_folder_claim_recording(folder, plan.seed);
    }
    if (settings_start_server(settings)) {
        files.server_log = out_folder_claim(folder, OUT_SERVER_LOG);
    }
    bool ran = settings->seeds > 0 ? sweep_run(settings, folder, results, &progress, error)
               : settings->is_virtual
                   ? virtual_run(&plan, &files.recording, results, &progress, error)
                   : socket_run(&plan, &files, results, &progress, error);
    progress_clear(&progress);
    if (ran) {
        limits_apply(settings, results);
    }
    out_settle_recording(&files.recording, ran && results->findings.total > 0);
    return ran;
}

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
                 const Settings *settings, Results *results)
{
    if (!path || !path[0]) {
        return;
    }
    Error error;
    json_t *report = report_make(settings, results);
    if (!write(path, report, results, &error)) {
        findings_add(&results->findings, "output_lost", 0, "%s", error.text);
        results_fail_all_runs(results);
    }
    json_decref(report);
}

static bool print_report(const Settings *settings, const Results *results, Error *error)
{
    json_t *report = report_make(settings, results);
    if (settings->json) {
        char *json = report_text(report);
        fputs(json, stdout);
        free(json);
    } else {
        summary_print_figures(report, stdout);
    }
    if (!settings->json || results->findings.total > 0) {
        summary_print_verdict(report, settings->json ? stderr : stdout);
    }
    json_decref(report);
    return fflush(stdout) == 0 || error_set(error, "cannot print the report");
}

static bool publish(const Settings *settings, OutFolder *folder, Results *results, Error *error)
{
    save(settings->html, page_write, settings, results);
    save(out_folder_claim(folder, OUT_PAGE).text, page_write, settings, results);
    save(out_folder_claim(folder, OUT_REPORT).text, save_json, settings, results);
    return print_report(settings, results, error);
}

int main(int argc, char **argv)
{
    static Settings settings;
    int status = settings_read(&settings, argc, argv);
    if (status != PROGRAM_CONTINUE) {
        return status;
    }
    Error error;
    OutFolder *folder = NULL;
    status = prepare_outputs(&settings, &folder, &error);
    if (status != PROGRAM_CONTINUE) {
        log_error("%s", error.text);
        return status;
    }
    Results *results = results_create(settings.seed);
    bool reported =
        soak(&settings, folder, results, &error) && publish(&settings, folder, results, &error);
    if (!reported) {
        log_error("%s", error.text);
    }
    bool passed = reported && results->findings.total == 0;
    out_folder_close(folder);
    free(results);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
