#include "server/soak/runner.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uv.h>

#include "server/soak/progress.h"
#include "server/soak/run_control.h"
#include "server/soak/socket_run.h"
#include "server/soak/thresholds.h"
#include "server/soak/virtual_run.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

typedef struct {
    const SoakSettings *settings;
    OutFolder *folder;
    uv_mutex_t mutex; /* Guards all below. */
    Results *results;
    Progress *progress;
    int seeds_taken;
    bool has_failed;
    Error *error;
} Sweep;

static bool has_work(Sweep *sweep)
{
    if (sweep->has_failed || sweep->seeds_taken == sweep->settings->seeds) {
        return false;
    }
    sweep->results->stopped_by = run_control_stop_cause();
    return !sweep->results->stopped_by || sweep->seeds_taken == 0; /* No runs would be no test. */
}

static void sweep_worker(void *context)
{
    Sweep *sweep = context;
    uv_mutex_lock(&sweep->mutex);
    while (has_work(sweep)) {
        Scenario scenario =
            scenario_make(sweep->settings, sweep->settings->seed + sweep->seeds_taken++);
        uv_mutex_unlock(&sweep->mutex);
        Results *run = results_create(scenario.seed);
        Error error;
        OutPath recording = out_folder_claim_recording(sweep->folder, scenario.seed);
        bool started = virtual_run_play(&scenario, &recording, run, NULL, &error);
        outputs_keep_recording_if(&recording, run->violations.total > 0);
        uv_mutex_lock(&sweep->mutex);
        if (!started) {
            sweep->has_failed = true;
            error_set(sweep->error, "seed %" PRIu64 ": %s", scenario.seed, error.text);
        }
        results_merge(sweep->results, run);
        progress_show(sweep->progress, sweep->results);
        free(run);
    }
    uv_mutex_unlock(&sweep->mutex);
}

static bool run_sweep(const SoakSettings *settings, OutFolder *folder, Results *results,
                      Progress *progress, Error *error)
{
    Sweep sweep = {.settings = settings,
                   .folder = folder,
                   .results = results,
                   .progress = progress,
                   .error = error};
    REQUIRE(uv_mutex_init(&sweep.mutex) == 0);
    uint64_t start_ns = uv_hrtime();
    int thread_count = min_int((int)uv_available_parallelism(), settings->seeds);
    uv_thread_t *threads = NEW_ARRAY(uv_thread_t, thread_count);
    for (int i = 0; i < thread_count; i++) {
        REQUIRE(uv_thread_create(&threads[i], sweep_worker, &sweep) == 0);
    }
    for (int i = 0; i < thread_count; i++) {
        uv_thread_join(&threads[i]);
    }
    free(threads);
    uv_mutex_destroy(&sweep.mutex);
    results->wall_seconds = (double)(uv_hrtime() - start_ns) / 1e9;
    results_measure_own_server(results);
    return !sweep.has_failed;
}

bool runner_run(const SoakSettings *settings, OutFolder *folder, Results *results, Error *error)
{

    Progress progress = progress_make();
    Scenario scenario = scenario_make(settings, settings->seed);
    RunFiles files = {0};
    if (settings->seeds == 0 && !settings->connect) {
        files.recording = out_folder_claim_recording(folder, scenario.seed);
    }
    if (command_line_starts_server(settings)) {
        files.server_log = out_folder_claim(folder, OUT_SERVER_LOG);
    }
    bool ran = settings->seeds > 0 ? run_sweep(settings, folder, results, &progress, error)
               : settings->is_virtual
                   ? virtual_run_play(&scenario, &files.recording, results, &progress, error)
                   : socket_run_play(&scenario, &files, results, &progress, error);
    progress_clear(&progress);
    if (ran) {
        thresholds_apply(settings, results);
    }
    outputs_keep_recording_if(&files.recording, ran && results->violations.total > 0);
    return ran;
}
