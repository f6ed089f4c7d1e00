/* The UDP socket under ENet. Every datagram of a transport passes through here, both ways. Private
 * to this folder.
 *
 * ENet has no hook for its I/O, so on Linux this module defines sendmsg and recvmsg for the whole
 * program, and passes on the calls that are not ENet's. Defining enet_socket_send instead would do
 * nothing where the library is linked with -Bsymbolic-functions. */
#pragma once

#include <stddef.h>

#include <enet/enet.h>

#include "protocol/transport/address.h"

static inline ENetAddress address_to_enet(Address address)
{
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(host_to_ipv4(address.host)),
                         .port = address.port};
}

static inline Address address_from_enet(ENetAddress address)
{
    return (Address){host_from_ipv4(ENET_NET_TO_HOST_32(address.host)), address.port};
}

/* Which of our addresses a datagram of ENet's must leave from. INADDR_ANY leaves it to the system.
 */
typedef uint32_t SourceChooser(void *context, Address to, const uint8_t *header);

typedef struct {
    ENetSocket handle;
    SourceChooser *choose_source; /* May be NULL. */
    void *context;
    uint32_t dialled_ip; /* Ours, that the last datagram came to. INADDR_ANY if it is not known. */
    uint64_t failed_sends;
} UdpSocket;

/* Call before ENet may use the socket. It holds for this thread, until the next call. NULL selects
 * none. */
void udp_socket_select(UdpSocket *socket);

/* Makes the system report `dialled_ip`. Left to itself, a socket that is bound to all addresses
 * answers from the first of them, and whoever dialled another ignores the answer. */
void udp_socket_track_dialled_ip(ENetSocket socket);

/* Fills in the port if it was 0. `port_busy` may be NULL. */
bool udp_socket_bind(ENetSocket socket, Address *address, bool *port_busy, Error *error);

/* `from_ip` may be INADDR_ANY. */
bool udp_socket_send(ENetSocket socket, uint32_t from_ip, Address to, const void *data,
                     size_t size);

bool udp_socket_is_readable(ENetSocket socket);
