#include "protocol/transport/enet/fault_proxy.h"

#include <stdlib.h>

#include "protocol/transport/enet/udp_socket.h"
#include "shared/base/memory.h"

enum {
    READS_PER_PUMP_MAX = 256,
    IN_FLIGHT_MAX = 4096, /* Past this the relay drops, as a full router would. */
};

typedef struct {
    Address to;
    size_t size;
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
} Parcel;

struct FaultProxy {
    ENetSocket socket;
    Address address;
    Address server;
    Address client; /* Whoever on this machine wrote last, apart from the server. */
    FaultyLink to_server;
    FaultyLink to_client;
    DelayQueue in_flight;
};

static void hold(FaultProxy *relay, FaultyLink *link, const Parcel *parcel, uint64_t now_ns)
{
    Fate fate = faulty_link_draw(link);
    for (int i = 0; i < fate.copies && relay->in_flight.count < IN_FLIGHT_MAX; i++) {
        delay_queue_push_copy(&relay->in_flight, now_ns + fate.delay_ns[i], parcel,
                              offsetof(Parcel, bytes) + parcel->size);
    }
}

static bool take_one(FaultProxy *relay, uint64_t now_ns)
{
    Parcel parcel;
    ENetAddress sender;
    ENetBuffer buffer = {.data = parcel.bytes, .dataLength = sizeof parcel.bytes};
    int size = enet_socket_receive(relay->socket, &sender, &buffer, 1);
    if (size <= 0) {
        return false;
    }
    parcel.size = (size_t)size;
    Address from = address_from_enet(sender);
    if (address_equal(from, relay->server)) {
        parcel.to = relay->client;
        hold(relay, &relay->to_client, &parcel, now_ns);
    } else if (host_is_loopback(from.host)) {
        relay->client = from;
        parcel.to = relay->server;
        hold(relay, &relay->to_server, &parcel, now_ns);
    }
    return true;
}

FaultProxy *fault_proxy_create(Address server, uint64_t seed, Error *error)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        error_set(error, "cannot open a UDP socket: too many files may be open");
        return NULL;
    }
    Address bound = {.host = host_is_loopback(server.host) ? HOST_LOOPBACK : HOST_ANY};
    if (!udp_socket_bind(socket, &bound, NULL, error)) {
        enet_socket_destroy(socket);
        return NULL;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    Rng seeds = rng_make(seed);
    FaultProxy *relay = NEW(FaultProxy);
    relay->socket = socket;
    relay->address = (Address){HOST_LOOPBACK, bound.port};
    relay->server = server;
    relay->to_server = faulty_link_make((Faults){0}, rng_next(&seeds));
    relay->to_client = faulty_link_make((Faults){0}, rng_next(&seeds));
    return relay;
}

void fault_proxy_destroy(FaultProxy *relay)
{
    if (relay) {
        enet_socket_destroy(relay->socket);
        delay_queue_release(&relay->in_flight);
        free(relay);
    }
}

void fault_proxy_set_faults(FaultProxy *relay, Faults to_server, Faults to_client)
{
    relay->to_server.faults = to_server;
    relay->to_client.faults = to_client;
}

Address fault_proxy_address(const FaultProxy *relay)
{
    return relay->address;
}

uint64_t fault_proxy_pump(FaultProxy *relay, uint64_t now_ns)
{
    int reads = 0;
    while (reads < READS_PER_PUMP_MAX && take_one(relay, now_ns)) {
        reads++;
    }
    Parcel *due;
    while ((due = delay_queue_pop(&relay->in_flight, now_ns))) {
        udp_socket_send(relay->socket, INADDR_ANY, due->to, due->bytes, due->size);
        free(due);
    }
    return delay_queue_next_due_ns(&relay->in_flight);
}

intptr_t fault_proxy_socket(const FaultProxy *relay)
{
    return relay->socket;
}
