/* A parallel loop, for code that has no threads of its own. */
#pragma once

#include <stddef.h>

enum { WORKERS_MAX = 64 };

/* No two calls with the same `worker` overlap, so it may index scratch space. */
typedef void WorkerJob(void *context, int worker, int item);

typedef struct Workers Workers;
struct Workers {
    int count; /* With the caller, which is worker 0. */
    void (*run)(Workers *workers, WorkerJob *job, void *context, int item_count, int grain);
};

/* NULL is the caller alone. */
static inline int workers_count(const Workers *workers)
{
    return workers != NULL ? workers->count : 1;
}

/* Does the job for each item, in any order, and returns when all are done. A worker takes `grain`
 * items at a time, so that many or fewer wake no thread. */
static inline void workers_run(Workers *workers, WorkerJob *job, void *context, int item_count,
                               int grain)
{
    if (workers != NULL && item_count > grain) {
        workers->run(workers, job, context, item_count, grain);
        return;
    }
    for (int item = 0; item < item_count; item++) {
        job(context, 0, item);
    }
}
