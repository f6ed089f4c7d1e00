/* Does a match's slow jobs on libuv's thread pool. */
#pragma once

#include <uv.h>

#include "server/match/match_types.h"

MatchWorker pool_worker(uv_loop_t *loop);
