/* A server's figures, from its status, whether that came by its console or by HTTP. */
#pragma once

#include <jansson.h>

#include "server/soak/results.h"

/* All zero is a fresh one. */
typedef struct {
    json_t *latest;
    /* As the first status had them, for what went before is no part of the run. */
    Histogram earlier_ticks;
    Histogram earlier_lateness;
    size_t earlier_violations;
    bool has_start_memory;
} ServerStatus;

/* False if the text is no status. Memory is counted from when the load `has_ramped_up`. */
bool server_status_take(ServerStatus *status, const char *text, bool has_ramped_up,
                        Results *results);

/* Adds the violations that the server has found, and releases the status. */
void server_status_finish(ServerStatus *status, Results *results);
