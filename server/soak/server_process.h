/* The real server under test: started as a child, asked for its status, and watched for a crash or
 * a hang. */
#pragma once

#include <uv.h>

#include "protocol/transport/address.h"
#include "server/soak/outputs.h"
#include "server/soak/results.h"
#include "server/soak/scenario.h"

typedef struct ServerProcess ServerProcess;

/* Turns the loop until the server answers. NULL, with the end of its log, if it does not. */
ServerProcess *server_process_start(uv_loop_t *loop, const Scenario *scenario,
                                    const RunFiles *files, Results *results, Error *error);

/* Takes its last figures and violations, and sees that it quits cleanly. */
void server_process_stop(ServerProcess *server);

Address server_process_address(const ServerProcess *server);
Address server_process_web_address(const ServerProcess *server);

/* Call often. Memory is counted from when the load `has_ramped_up`. False once the server has
 * crashed or hung, which is a violation. */
bool server_process_poll(ServerProcess *server, bool has_ramped_up);
