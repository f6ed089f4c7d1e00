/* The server at --connect, as its /status at --http shows it. */
#pragma once

#include <uv.h>

#include "protocol/transport/address.h"
#include "server/soak/results.h"

typedef struct RemoteServer RemoteServer;

/* Turns the loop until it answers. NULL if it does not, or is not the server of `game`. */
RemoteServer *remote_server_open(uv_loop_t *loop, const char *http, Address game, Results *results,
                                 Error *error);

/* Call often. It never blocks. Memory is counted from when the load `has_ramped_up`. */
void remote_server_poll(RemoteServer *server, bool has_ramped_up);

/* Takes its last figures and violations. To get no answer is a violation. */
void remote_server_close(RemoteServer *server);
