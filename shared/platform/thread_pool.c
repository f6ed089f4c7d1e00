#include "shared/platform/thread_pool.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <uv.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

typedef struct {
    WorkerJob *job; /* NULL once every item has been taken. */
    void *context;
    int item_count;
    int grain;
} Loop;

typedef struct {
    Workers base;
    uv_thread_t threads[WORKERS_MAX];
    atomic_int next_item;

    uv_mutex_t lock; /* Over the rest. */
    uv_cond_t begun;
    uv_cond_t ended;
    Loop loop;
    int started_count;
    int busy_count;
    bool is_closing;
} ThreadPool;

static void take_items(ThreadPool *pool, Loop loop, int worker)
{
    for (int first; (first = atomic_fetch_add(&pool->next_item, loop.grain)) < loop.item_count;) {
        for (int item = first; item < first + loop.grain && item < loop.item_count; item++) {
            loop.job(loop.context, worker, item);
        }
    }
}

static void serve(void *argument)
{
    ThreadPool *pool = argument;
    uv_mutex_lock(&pool->lock);
    const int worker = ++pool->started_count;
    while (!pool->is_closing) {
        if (pool->loop.job == NULL) {
            uv_cond_wait(&pool->begun, &pool->lock);
            continue;
        }
        const Loop loop = pool->loop;
        pool->busy_count++;
        uv_mutex_unlock(&pool->lock);
        take_items(pool, loop, worker);
        uv_mutex_lock(&pool->lock);
        pool->loop.job = NULL;
        if (--pool->busy_count == 0) {
            uv_cond_signal(&pool->ended);
        }
    }
    uv_mutex_unlock(&pool->lock);
}

/* The caller waits only for items that were begun, and never for a thread to wake. */
static void run(Workers *workers, WorkerJob *job, void *context, int item_count, int grain)
{
    ThreadPool *pool = (ThreadPool *)workers;
    const Loop loop = {job, context, item_count, grain};
    uv_mutex_lock(&pool->lock);
    pool->loop = loop;
    atomic_store(&pool->next_item, 0);
    uv_mutex_unlock(&pool->lock);
    uv_cond_broadcast(&pool->begun);

    take_items(pool, loop, 0);

    uv_mutex_lock(&pool->lock);
    pool->loop.job = NULL;
    while (pool->busy_count > 0) {
        uv_cond_wait(&pool->ended, &pool->lock);
    }
    uv_mutex_unlock(&pool->lock);
}

Workers *thread_pool_create(int count)
{
    REQUIRE(count >= 1 && count <= WORKERS_MAX);
    if (count == 1) {
        return NULL;
    }
    ThreadPool *pool = NEW(ThreadPool);
    pool->base = (Workers){count, run};
    REQUIRE(uv_mutex_init(&pool->lock) == 0 && uv_cond_init(&pool->begun) == 0 &&
            uv_cond_init(&pool->ended) == 0);
    for (int i = 1; i < count; i++) {
        REQUIRE(uv_thread_create(&pool->threads[i], serve, pool) == 0);
    }
    return &pool->base;
}

void thread_pool_destroy(Workers *workers)
{
    ThreadPool *pool = (ThreadPool *)workers;
    if (pool == NULL) {
        return;
    }
    uv_mutex_lock(&pool->lock);
    pool->is_closing = true;
    uv_mutex_unlock(&pool->lock);
    uv_cond_broadcast(&pool->begun);
    for (int i = 1; i < workers->count; i++) {
        uv_thread_join(&pool->threads[i]);
    }
    uv_cond_destroy(&pool->ended);
    uv_cond_destroy(&pool->begun);
    uv_mutex_destroy(&pool->lock);
    free(pool);
}
