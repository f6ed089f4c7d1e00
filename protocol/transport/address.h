/* Where a server or a client is: an IPv4 address and a UDP port. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "shared/base/error.h"

enum {
    DEFAULT_PORT = 28715,
    DEFAULT_PORT_COUNT = 8, /* A server with no named port takes the first free one of these. */
};

#define IP_ANY UINT32_C(0)
#define IP_LOOPBACK UINT32_C(0x7F000001)

/* Both are in the host's byte order: 10.0.0.1 is 0x0A000001. */
typedef struct {
    uint32_t ip;
    uint16_t port;
} Address;

/* Returned by value, so that `address_text(address).text` can be an argument of printf. */
typedef struct {
    char text[sizeof "255.255.255.255:65535"];
} AddressText;

bool address_equal(Address a, Address b);

/* Equal but for the port. */
static inline bool address_same_host(Address a, Address b)
{
    return a.ip == b.ip;
}

/* Whether it is loopback, or an address that one of this machine's interfaces has now. */
bool address_is_own(uint32_t ip);

/* Reads HOST or HOST:PORT. A host that is a name is looked up, which blocks. */
bool address_parse(const char *text, uint16_t default_port, Address *address, Error *error);

/* Whether it has the form HOST[:PORT], without looking the host up. */
bool address_is_well_formed(const char *text, Error *error);

/* Reads four dotted numbers and nothing else. It never blocks. */
bool address_parse_ip(const char *text, uint32_t *ip);

AddressText address_text(Address address);
AddressText address_ip_text(uint32_t ip);
