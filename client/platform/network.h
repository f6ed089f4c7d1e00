/* Gets a transport that can reach a server, looking its name up without blocking. */
#pragma once

#include "protocol/transport/transport.h"

typedef struct Connector Connector;

/* On a platform that cannot host, the address of a practice match that it runs by itself. */
#define CONNECTOR_LESSON "lesson"

typedef struct {
    Transport *transport; /* The caller's to destroy. NULL on failure. */
    Address server;       /* To connect it to. */
    Error error;
} ConnectorResult;

/* `address` is HOST[:PORT]. A platform that cannot browse is given "", for its one server. */
Connector *connector_start(const char *address, int peer_limit);

/* False until there is a result. Call it no more after that. */
bool connector_poll(Connector *connector, ConnectorResult *result);

/* Never waits. Accepts NULL. */
void connector_destroy(Connector *connector);
