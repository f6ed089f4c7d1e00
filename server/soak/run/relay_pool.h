/* Keeps the bots' relays moving on a libuv loop, between their frames. */
#pragma once

#include <uv.h>

#include "server/soak/troupe/troupe.h"

typedef struct RelayPool RelayPool;

RelayPool *relay_pool_create(uv_loop_t *loop, const Troupe *troupe, int bots);

/* Call it before the troupe is destroyed. It turns the loop until its handles are closed. */
void relay_pool_destroy(RelayPool *pool);
