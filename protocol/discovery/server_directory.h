/* The client's side of discovery: where to ask, and the servers that have answered lately, each
 * once, in the order that they were first heard. */
#pragma once

#include "protocol/discovery/advert.h"
#include "protocol/transport/address.h"

enum {
    DIRECTORY_LISTINGS_MAX = 128,
    DIRECTORY_MEMORY_MS = 3500, /* A server that is silent for this long has gone. */
};

typedef struct {
    uint64_t server_id;
    Address address;
    Advert advert;
    int ping_ms;
    uint64_t heard_ns;
} Listing;

/* All zero is empty. */
typedef struct {
    Listing listings[DIRECTORY_LISTINGS_MAX];
    int count;
} Directory;

/* Its answer will bring back the time that it was sent, so nothing need be remembered. */
DiscoveryDatagram directory_query(uint64_t now_ns);

/* Anything but an answer to a recent query is ignored. */
void directory_hear(Directory *directory, Address from, const uint8_t *data, size_t size,
                    uint64_t now_ns);

/* Those after it move up. */
void directory_remove(Directory *directory, int index);

void directory_forget_silent(Directory *directory, uint64_t now_ns);

enum { LAN_TARGETS_MAX = 64 };

/* Where to send a query so that every network that this machine is on hears it. A broadcast to
 * 255.255.255.255 would follow the default route alone, which a VPN often holds. All zero is none.
 * Addresses are IPv4, as host_from_ipv4 takes them. */
typedef struct {
    uint32_t ips[LAN_TARGETS_MAX];
    int count;
    int network_count; /* How many of them reach other machines. */
} LanTargets;

/* Adds the interface's broadcast address, if it has one, and its own address: a local server that
 * is bound to that alone hears no broadcast. */
void lan_add_interface(LanTargets *targets, uint32_t ip, uint32_t netmask);
