#include "server/soak/run/sweep.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uv.h>

#include "server/soak/run/stop.h"
#include "server/soak/run/virtual_run.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/math/scalar.h"

typedef struct {
    const Settings *settings;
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
    sweep->results->stopped_by = stop_cause();
    return !sweep->results->stopped_by || sweep->seeds_taken == 0; /* No runs would be no test. */
}

static void work(void *context)
{
    Sweep *sweep = context;
    uv_mutex_lock(&sweep->mutex);
    while (has_work(sweep)) {
        Plan plan = plan_make(sweep->settings, sweep->settings->seed + sweep->seeds_taken++);
        uv_mutex_unlock(&sweep->mutex);
        Results *run = results_create(plan.seed);
        Error error;
        OutPath recording = out_folder_claim_recording(sweep->folder, plan.seed);
        bool started = virtual_run(&plan, &recording, run, NULL, &error);
        out_settle_recording(&recording, run->findings.total > 0);
        uv_mutex_lock(&sweep->mutex);
        if (!started) {
            sweep->has_failed = true;
            error_set(sweep->error, "seed %" PRIu64 ": %s", plan.seed, error.text);
        }
        results_merge(sweep->results, run);
        progress_show(sweep->progress, sweep->results);
        free(run);
    }
    uv_mutex_unlock(&sweep->mutex);
}

bool sweep_run(const Settings *settings, OutFolder *folder, Results *results, Progress *progress,
               Error *error)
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
        REQUIRE(uv_thread_create(&threads[i], work, &sweep) == 0);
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
