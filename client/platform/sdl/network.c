/* UDP transports. A name is looked up on a thread, since a name server can take many seconds. */
#include "client/platform/network.h"
#include "protocol/transport/enet/resolver.h"
#include "protocol/transport/enet/udp_transport.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <SDL.h>

#include "shared/base/memory.h"

/* The resolver cannot be interrupted, so the thread may outlive its caller's interest. Whichever of
 * the two lets go last frees this. */
struct Connector {
    atomic_int holders;
    char *address;
    int peer_limit;
    bool found;
    ConnectorResult result;
};

static int resolve(void *context)
{
    Connector *connector = context;
    ConnectorResult *result = &connector->result;
    connector->found =
        address_parse(connector->address, DEFAULT_PORT, &result->server, &result->error);
    connector_destroy(connector);
    return 0;
}

Connector *connector_start(const char *address, int peer_limit)
{
    Connector *connector = NEW(Connector);
    size_t size = strlen(address) + 1;
    connector->address = memcpy(NEW_ARRAY(char, size), address, size);
    connector->peer_limit = peer_limit;
    atomic_init(&connector->holders, 2);
    SDL_Thread *thread = SDL_CreateThread(resolve, "lookup", connector);
    if (thread == NULL) {
        error_set(&connector->result.error, "cannot look up '%s': %s", address, SDL_GetError());
        atomic_store(&connector->holders, 1);
    }
    SDL_DetachThread(thread);
    return connector;
}

bool connector_poll(Connector *connector, ConnectorResult *result)
{
    if (atomic_load(&connector->holders) > 1) {
        return false;
    }
    *result = connector->result;
    if (connector->found) {
        TransportOptions options = {.peer_limit = connector->peer_limit};
        result->transport = udp_transport_create(options, NULL, &result->error);
    }
    return true;
}

void connector_destroy(Connector *connector)
{
    if (connector != NULL && atomic_fetch_sub(&connector->holders, 1) == 1) {
        free(connector->address);
        free(connector);
    }
}
