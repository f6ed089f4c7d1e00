/* Bare datagrams on ENet's portable sockets. Private to this folder. */
#pragma once

#include <stddef.h>

#include <enet/enet.h>

#include "protocol/transport/address.h"

static inline ENetAddress address_to_enet(Address address)
{
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(address.ip), .port = address.port};
}

static inline Address address_from_enet(ENetAddress address)
{
    return (Address){.ip = ENET_NET_TO_HOST_32(address.host), .port = address.port};
}

/* Fills in the port if it was 0. `port_busy` may be NULL. */
bool udp_socket_bind(ENetSocket socket, Address *address, bool *port_busy, Error *error);

bool udp_socket_send(ENetSocket socket, Address to, const void *data, size_t size);

bool udp_socket_is_readable(ENetSocket socket);
