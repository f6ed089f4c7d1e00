/* sightline-soak: bots play a match, and any broken invariant fails the run. */
#include <stdlib.h>
#include <string.h>

#include "shared/cli/log.h"
#include "tests/soak/report/page.h"
#include "tests/soak/report/report.h"
#include "tests/soak/report/summary.h"
#include "tests/soak/run/out_folder.h"
#include "tests/soak/run/socket_run.h"
#include "tests/soak/run/stop.h"
#include "tests/soak/run/sweep.h"
#include "tests/soak/run/virtual_run.h"

static bool soak(const Settings *settings, Results *results, Error *error)
{
    if (settings->out && !out_folder_make(settings->out, error)) {
        return false;
    }
    stop_arm(settings->budget_s);
    Progress progress = progress_make();
    Plan plan = plan_make(settings, settings->seed);
    bool ran = settings->seeds > 0    ? sweep_run(settings, results, &progress, error)
               : settings->is_virtual ? virtual_run(&plan, results, &progress, error)
                                      : socket_run(&plan, results, &progress, error);
    progress_clear(&progress);
    return ran;
}

static void print_report(const Settings *settings, const json_t *report, const char *json)
{
    if (!settings->json) {
        summary_print_figures(report, stdout);
        summary_print_verdict(report, stdout);
        return;
    }
    fputs(json, stdout);
    if (!json_is_true(json_object_get(report, "ok"))) {
        summary_print_verdict(report, stderr);
    }
}

static bool publish(const Settings *settings, Results *results, Error *error)
{
    json_t *report = report_make(settings, results);
    char *json = report_text(report);
    print_report(settings, report, json);
    bool saved = (!settings->out ||
                  (file_write_atomically(out_path(settings, "report.json").text, json, strlen(json),
                                         error) &&
                   page_write(out_path(settings, "report.html").text, report, results, error))) &&
                 (!settings->html || page_write(settings->html, report, results, error));
    free(json);
    json_decref(report);
    return saved && (fflush(stdout) == 0 || error_set(error, "cannot print the report"));
}

int main(int argc, char **argv)
{
    static Settings settings;
    int status = settings_read(&settings, argc, argv);
    if (status != PROGRAM_CONTINUE) {
        return status;
    }
    Error error;
    Results *results = results_create(settings.seed);
    bool reported = soak(&settings, results, &error) && publish(&settings, results, &error);
    if (!reported) {
        log_error("%s", error.text);
    }
    bool passed = reported && results->findings.total == 0;
    free(results);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
