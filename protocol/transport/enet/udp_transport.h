/* The transport on a real UDP socket, through ENet. Use all of them from one thread and with one
 * clock, because ENet keeps a single time base for the process. */
#pragma once

#include "protocol/transport/transport.h"

/* Sees each datagram that starts with the bytes FF FF, which no connection's traffic does. */
typedef void RawDatagramHandler(void *context, Address from, const uint8_t *data, size_t size);

/* NULL on failure. `port_busy`, which may be NULL, says whether another port is worth a try. */
Transport *udp_transport_create(TransportOptions options, bool *port_busy, Error *error);

/* For uv_poll_init_socket. Close the poll handle before destroying the transport. */
intptr_t udp_transport_socket(const Transport *transport);

/* What the system granted, which may be less than was asked for. */
int udp_transport_receive_buffer_bytes(const Transport *transport);

/* The handler runs inside transport_poll. What it sends with udp_transport_send_raw leaves from the
 * address that was dialled. */
void udp_transport_on_raw(Transport *transport, RawDatagramHandler *handler, void *context);

/* Sends one datagram from the transport's port at once, outside any connection. */
bool udp_transport_send_raw(Transport *transport, Address to, const void *data, size_t size);

/* Is offered each datagram first, and returns true for one that belongs to another protocol. */
typedef bool SharedPortHandler(void *context, DatagramPath path, const uint8_t *data, size_t size);

/* The handler runs inside transport_poll. */
void udp_transport_share_port(Transport *transport, SharedPortHandler *handler, void *context);

/* For the protocol that shares the port. */
void udp_transport_send_by(Transport *transport, DatagramPath path, const void *data, size_t size);
