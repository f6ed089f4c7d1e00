#include "protocol/transport/virtual_network.h"

#include <stdlib.h>

#include "protocol/transport/virtual_wire.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"

enum {
    FIRST_IP = 0x0A000001,
    FIRST_FREE_PORT = 49152,
};

struct VirtualNetwork {
    Rng seeds;
    VirtualPort **ports;
    int port_count;
    int port_capacity;
    uint32_t ips_given;
    uint64_t connections_made;
};

static VirtualPort *find_port(const VirtualNetwork *network, Address address)
{
    for (int i = 0; i < network->port_count; i++) {
        if (address_equal(network->ports[i]->address, address)) {
            return network->ports[i];
        }
    }
    return NULL;
}

VirtualNetwork *virtual_network_create(uint64_t seed)
{
    VirtualNetwork *network = NEW(VirtualNetwork);
    network->seeds = rng_make(seed);
    return network;
}

void virtual_network_destroy(VirtualNetwork *network)
{
    REQUIRE(network->port_count == 0);
    free(network->ports);
    free(network);
}

uint64_t virtual_network_new_connection(VirtualNetwork *network)
{
    return ++network->connections_made;
}

VirtualPort *virtual_port_open(VirtualNetwork *network, Address address)
{
    if (address.ip == IP_ANY) {
        address.ip = FIRST_IP + network->ips_given++;
    }
    if (address.port == 0) {
        address.port = FIRST_FREE_PORT;
        while (find_port(network, address)) {
            address.port++;
        }
    }
    if (find_port(network, address)) {
        return NULL;
    }
    VirtualPort *port = NEW(VirtualPort);
    port->address = address;
    port->outgoing = faulty_link_make((Faults){0}, rng_next(&network->seeds));
    port->incoming = faulty_link_make((Faults){0}, rng_next(&network->seeds));
    network->ports = memory_reserve(network->ports, &network->port_capacity,
                                    network->port_count + 1, sizeof(VirtualPort *));
    network->ports[network->port_count++] = port;
    return port;
}

void virtual_port_close(VirtualNetwork *network, VirtualPort *port)
{
    for (int i = 0; i < network->port_count; i++) {
        if (network->ports[i] == port) {
            network->ports[i] = network->ports[--network->port_count];
        }
    }
    delay_queue_release(&port->arrivals);
    free(port);
}

void virtual_port_send(VirtualNetwork *network, VirtualPort *port, const Datagram *datagram,
                       uint64_t now_ns)
{
    VirtualPort *receiver = find_port(network, datagram->header.to);
    Fate leaving = faulty_link_draw(&port->outgoing);
    for (int i = 0; receiver && i < leaving.copies; i++) {
        Fate arriving = faulty_link_draw(&receiver->incoming);
        for (int j = 0; j < arriving.copies; j++) {
            uint64_t due_ns = now_ns + leaving.delay_ns[i] + arriving.delay_ns[j];
            delay_queue_push_copy(&receiver->arrivals, due_ns, datagram,
                                  datagram_memory_bytes(datagram));
        }
    }
}
