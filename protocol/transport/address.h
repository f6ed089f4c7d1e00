/* Where a server or a client is, on any transport: a host, which is IPv4 or IPv6, and a port. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/base/error.h"

enum {
    DEFAULT_PORT = 28715,
    DEFAULT_PORT_COUNT = 8, /* A server with no named port takes the first free one of these. */
    HOST_NAME_BYTES = 253 + sizeof ":65535", /* The longest that DNS allows, and a port. */
};

/* A machine, as the network names it. Only address.c looks inside. */
typedef struct {
    uint8_t opaque[16];
} Host;

#define HOST_ANY ((Host){{0}}) /* Every interface, to bind to. */
#define HOST_LOOPBACK host_from_ipv4(0x7F000001)

typedef struct {
    Host host;
    uint16_t port;
} Address;

/* The far end of a datagram, and which of our addresses it dialled. An answer must leave from that
 * one. */
typedef struct {
    Address remote;
    Host local;
} DatagramPath;

/* Returned by value, so that `address_text(address).text` can be an argument of printf. */
typedef struct {
    char text[sizeof "[ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255]:65535"];
} AddressText;

bool host_equal(Host a, Host b);

/* An order for sorting, as memcmp gives one. */
int host_compare(Host a, Host b);

uint64_t host_hash(uint64_t seed, Host host);
bool host_is_any(Host host);
bool host_is_loopback(Host host);
bool host_is_ipv4(Host host);

/* Whether it shares the network's first bits: up to 32 of an IPv4 one, or 128 of an IPv6 one. */
bool host_in_subnet(Host host, Host network, int prefix_bits);

AddressText host_text(Host host);

/* Reads an IPv4 or IPv6 address, and never a name. */
bool host_parse(const char *text, Host *host);

/* For code that deals with sockets. 10.0.0.1 is 0x0A000001. */
Host host_from_ipv4(uint32_t ip);
uint32_t host_to_ipv4(Host host);

bool address_equal(Address a, Address b);

/* Equal but for the port. */
bool address_same_host(Address a, Address b);

AddressText address_text(Address address);

/* Reads NAME or NAME:PORT, without looking the name up. Leaves the port as it is if there is none.
 */
bool address_split(const char *text, char name[HOST_NAME_BYTES], uint16_t *port, Error *error);

/* Whether address_split would take it. */
bool address_is_well_formed(const char *text, Error *error);
