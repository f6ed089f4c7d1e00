/* The datagrams of the virtual network, and the ports that they pass between. Private to this
 * folder. */
#pragma once

#include "protocol/transport/delay_queue.h"
#include "protocol/transport/virtual_network.h"

enum {
    DATAGRAM_BYTES_MAX = 1372 /* Where ENet splits a message. */
};

typedef enum {
    DATAGRAM_CONNECT,
    DATAGRAM_ACCEPT,
    DATAGRAM_PING,
    DATAGRAM_PONG,
    DATAGRAM_UNRELIABLE,
    DATAGRAM_FRAGMENT,
    DATAGRAM_ACK,
    DATAGRAM_GOODBYE,
    DATAGRAM_GOODBYE_ACK,
} DatagramKind;

typedef struct {
    DatagramKind kind;
    Address from;
    Address to;
    PeerId from_peer;
    PeerId to_peer;
    uint64_t connection; /* Tells this use of a slot from earlier ones. */
    uint64_t number;     /* A sequence number, a ping's time or a goodbye's reason. */
    bool ends_message;
    size_t size;
} DatagramHeader;

/* Copies hold only the bytes in use. */
typedef struct {
    DatagramHeader header;
    uint8_t bytes[DATAGRAM_BYTES_MAX];
} Datagram;

typedef struct {
    Address address;
    FaultyLink outgoing;
    FaultyLink incoming;
    DelayQueue arrivals;
} VirtualPort;

static inline size_t datagram_memory_bytes(const Datagram *datagram)
{
    return offsetof(Datagram, bytes) + datagram->header.size;
}

/* NULL if the address is taken. */
VirtualPort *virtual_port_open(VirtualNetwork *network, Address address);
void virtual_port_close(VirtualNetwork *network, VirtualPort *port);
void virtual_port_send(VirtualNetwork *network, VirtualPort *port, const Datagram *datagram,
                       uint64_t now_ns);

uint64_t virtual_network_new_connection(VirtualNetwork *network);
