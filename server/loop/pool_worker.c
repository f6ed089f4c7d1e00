#include "server/loop/pool_worker.h"

#include <stdlib.h>

#include "shared/base/memory.h"

static void work(uv_work_t *request)
{
    MatchJob *job = request->data;
    job->work(job);
}

static void finish(uv_work_t *request, int status)
{
    (void)status; /* Nothing cancels a request. */
    MatchJob *job = request->data;
    job->finish(job);
    free(request);
}

static void submit(void *loop, MatchJob *job)
{
    uv_work_t *request = NEW(uv_work_t);
    request->data = job;
    uv_queue_work(loop, request, work, finish);
}

MatchWorker pool_worker(uv_loop_t *loop)
{
    return (MatchWorker){loop, submit};
}
