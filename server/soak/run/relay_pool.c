#include "server/soak/run/relay_pool.h"

#include <stdlib.h>

#include "shared/base/memory.h"

typedef struct {
    uv_poll_t poll;
    Relay *relay;
    uint64_t due_ns;
} PooledRelay;

struct RelayPool {
    uv_timer_t timer;
    PooledRelay *relays;
    int count;
};

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    PooledRelay *pooled = (PooledRelay *)poll;
    pooled->due_ns = relay_pump(pooled->relay, uv_hrtime());
}

static void on_millisecond(uv_timer_t *timer)
{
    RelayPool *pool = (RelayPool *)timer;
    uint64_t now_ns = uv_hrtime();
    for (int i = 0; i < pool->count; i++) {
        if (pool->relays[i].due_ns <= now_ns) {
            pool->relays[i].due_ns = relay_pump(pool->relays[i].relay, now_ns);
        }
    }
}

RelayPool *relay_pool_create(uv_loop_t *loop, const Troupe *troupe, int bots)
{
    RelayPool *pool = NEW(RelayPool);
    pool->relays = NEW_ARRAY(PooledRelay, bots);
    uv_timer_init(loop, &pool->timer);
    while (pool->count < bots && troupe_relay(troupe, pool->count)) {
        PooledRelay *pooled = &pool->relays[pool->count];
        pooled->relay = troupe_relay(troupe, pool->count++);
        uv_poll_init_socket(loop, &pooled->poll, (uv_os_sock_t)relay_socket(pooled->relay));
        uv_poll_start(&pooled->poll, UV_READABLE, on_readable);
    }
    if (pool->count > 0) {
        uv_timer_start(&pool->timer, on_millisecond, 1, 1);
    }
    return pool;
}

void relay_pool_destroy(RelayPool *pool)
{
    for (int i = 0; i < pool->count; i++) {
        uv_close((uv_handle_t *)&pool->relays[i].poll, NULL);
    }
    uv_close((uv_handle_t *)&pool->timer, NULL);
    uv_run(pool->timer.loop, UV_RUN_NOWAIT);
    free(pool->relays);
    free(pool);
}
