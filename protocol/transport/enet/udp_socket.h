/* The UDP socket under ENet. Every datagram of a transport passes through here, both ways. Private
 * to this folder.
 *
 * ENet has no hook for its I/O, so on Linux this module defines sendmsg and recvmsg for the whole
 * program, and passes on the calls that are not ENet's. Defining enet_socket_send instead would do
 * nothing where the library is linked with -Bsymbolic-functions. */
#pragma once

#include <stddef.h>
#include <sys/uio.h>

#include <enet/enet.h>

#include "protocol/transport/transport.h"

static inline ENetAddress address_to_enet(Address address)
{
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(host_to_ipv4(address.host)),
                         .port = address.port};
}

static inline Address address_from_enet(ENetAddress address)
{
    return (Address){host_from_ipv4(ENET_NET_TO_HOST_32(address.host)), address.port};
}

enum { UDP_BATCH_MAX = 64 };

/* Takes a datagram of ENet's, to send it later. */
typedef void SendHandler(void *context, Address to, const struct iovec *parts, size_t part_count);

typedef struct ReceiveBatch ReceiveBatch;

typedef struct {
    ENetSocket handle;
    SendHandler *on_send;
    void *context;
    ReceiveBatch *received;
    uint32_t dialled_ip; /* Ours, that the last datagram came to. INADDR_ANY if it is not known. */
} UdpSocket;

/* It reads up to `batch_size` datagrams in one system call. The handle stays the caller's. */
UdpSocket udp_socket_make(ENetSocket handle, int batch_size, SendHandler *on_send, void *context);
void udp_socket_release(UdpSocket *socket);

/* Call before ENet may use the socket. It holds for this thread, until the next call. NULL selects
 * none. */
void udp_socket_select(UdpSocket *socket);

/* A batch that comes short has emptied the socket, so ENet is told that there is no more, with no
 * system call, until the next round begins. */
void udp_socket_begin_round(UdpSocket *socket);
bool udp_socket_may_have_more(const UdpSocket *socket);

/* Makes the system report `dialled_ip`. Left to itself, a socket that is bound to all addresses
 * answers from the first of them, and whoever dialled another ignores the answer. */
void udp_socket_track_dialled_ip(ENetSocket socket);

/* Fills in the port if it was 0. `port_busy` may be NULL. */
bool udp_socket_bind(ENetSocket socket, Address *address, bool *port_busy, Error *error);

/* `from_ip` may be INADDR_ANY. */
bool udp_socket_send(ENetSocket socket, uint32_t from_ip, Address to, const void *data,
                     size_t size);

typedef struct {
    Address to;
    uint32_t from_ip;
    int part_count;
    struct iovec parts[2];
} OutgoingDatagram;

/* Up to UDP_BATCH_MAX. One that fails is lost, and holds up no other. */
void udp_socket_send_batch(ENetSocket socket, OutgoingDatagram *datagrams, int count,
                           TransportCounters *counters);
