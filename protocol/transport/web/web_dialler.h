/* A transport that joins a server as a browser does, for load tests. */
#pragma once

#include "protocol/transport/faults.h"
#include "protocol/transport/transport.h"

/* Connect it to the server's web port. Without `tries_webrtc` it stays on the WebSocket. NULL on
 * failure. */
Transport *web_dialler_create(int peer_limit, bool tries_webrtc, uint64_t seed, Error *error);

/* Datagrams suffer them as they are. On the WebSocket a loss becomes the delay of a resend, and
 * holds up all that follows, as TCP has it. */
void web_dialler_set_faults(Transport *transport, Faults to_server, Faults to_client);
