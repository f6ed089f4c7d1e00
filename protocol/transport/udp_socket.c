#include "protocol/transport/udp_socket.h"

#include <errno.h>
#include <string.h>

bool udp_socket_bind(ENetSocket socket, Address *address, bool *port_busy, Error *error)
{
    ENetAddress bound = address_to_enet(*address);
    if (enet_socket_bind(socket, &bound) == 0 && enet_socket_get_address(socket, &bound) == 0) {
        *address = address_from_enet(bound);
        return true;
    }
    int cause = errno;
    if (port_busy) {
        *port_busy = cause == EADDRINUSE;
    }
    return error_set(error, "cannot use UDP port %d on %s: %s", address->port,
                     address_ip_text(address->ip).text, strerror(cause));
}

bool udp_socket_send(ENetSocket socket, Address to, const void *data, size_t size)
{
    ENetAddress address = address_to_enet(to);
    ENetBuffer buffer = {.data = (void *)data, .dataLength = size};
    return enet_socket_send(socket, &address, &buffer, 1) > 0;
}

bool udp_socket_is_readable(ENetSocket socket)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(socket, &condition, 0) == 0 && (condition & ENET_SOCKET_WAIT_RECEIVE);
}
