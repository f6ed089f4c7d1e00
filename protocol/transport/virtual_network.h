/* A network in memory. The same seed and the same calls give the same deliveries.
 *
 * Each transport reaches it through a link of its own, and a datagram suffers the sender's outgoing
 * faults and then the receiver's incoming ones. Reliable messages travel in those same datagrams
 * and are acknowledged and resent, so loss delays them as it does on a real socket. */
#pragma once

#include "protocol/transport/faults.h"
#include "protocol/transport/transport.h"

typedef struct VirtualNetwork VirtualNetwork;

VirtualNetwork *virtual_network_create(uint64_t seed);

/* Destroy its transports first. */
void virtual_network_destroy(VirtualNetwork *network);

/* A transport on a perfect link. HOST_ANY gets an address of its own and port 0 a free port: read
 * them with transport_address. NULL if the address is taken. */
Transport *virtual_transport_create(VirtualNetwork *network, TransportOptions options);

/* For a transport whose caller's clock shows this many times the network's time. */
void virtual_transport_set_clock_rate(Transport *transport, double rate);

/* Applies to what is sent from now on. */
void virtual_transport_set_faults(Transport *transport, Faults outgoing, Faults incoming);
