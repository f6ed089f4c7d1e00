#include "protocol/transport/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/math/hash.h"

/* A host is an IPv6 address, into which IPv4 is mapped as ::ffff:a.b.c.d. */
enum { IPV4_OFFSET = 12, HOST_BITS = 128 };

static const Host IPV4_PREFIX = {{[10] = 0xFF, [11] = 0xFF}};
static const Host IPV6_LOOPBACK = {{[15] = 1}};

bool host_equal(Host a, Host b)
{
    return host_compare(a, b) == 0;
}

int host_compare(Host a, Host b)
{
    return memcmp(a.opaque, b.opaque, sizeof a.opaque);
}

uint64_t host_hash(uint64_t seed, Host host)
{
    uint64_t halves[2];
    memcpy(halves, host.opaque, sizeof halves);
    return hash_u64(hash_u64(seed, halves[0]), halves[1]);
}

bool host_is_any(Host host)
{
    return host_equal(host, HOST_ANY);
}

bool host_is_loopback(Host host)
{
    return host_in_subnet(host, HOST_LOOPBACK, 8) || host_equal(host, IPV6_LOOPBACK);
}

bool host_is_ipv4(Host host)
{
    return host_is_any(host) || memcmp(host.opaque, IPV4_PREFIX.opaque, IPV4_OFFSET) == 0;
}

bool host_in_subnet(Host host, Host network, int prefix_bits)
{
    if (host_is_ipv4(host) != host_is_ipv4(network)) {
        return false;
    }
    int first = host_is_ipv4(network) ? 8 * IPV4_OFFSET : 0;
    for (int bit = first; bit < first + prefix_bits && bit < HOST_BITS; bit++) {
        if ((host.opaque[bit / 8] ^ network.opaque[bit / 8]) & (0x80 >> bit % 8)) {
            return false;
        }
    }
    return true;
}

AddressText host_text(Host host)
{
    AddressText out;
    if (host_is_ipv4(host)) {
        inet_ntop(AF_INET, &host.opaque[IPV4_OFFSET], out.text, sizeof out.text);
    } else {
        inet_ntop(AF_INET6, host.opaque, out.text, sizeof out.text);
    }
    return out;
}

bool host_parse(const char *text, Host *host)
{
    Host parsed = IPV4_PREFIX;
    if (inet_pton(AF_INET, text, &parsed.opaque[IPV4_OFFSET]) != 1 &&
        inet_pton(AF_INET6, text, parsed.opaque) != 1) {
        return false;
    }
    *host = host_equal(parsed, IPV4_PREFIX) ? HOST_ANY : parsed;
    return true;
}

Host host_from_ipv4(uint32_t ip)
{
    Host host = ip != 0 ? IPV4_PREFIX : HOST_ANY;
    memcpy(&host.opaque[IPV4_OFFSET], &(uint32_t){htonl(ip)}, sizeof ip);
    return host;
}

uint32_t host_to_ipv4(Host host)
{
    uint32_t ip;
    memcpy(&ip, &host.opaque[IPV4_OFFSET], sizeof ip);
    return ntohl(ip);
}

bool address_equal(Address a, Address b)
{
    return a.port == b.port && host_equal(a.host, b.host);
}

bool address_same_host(Address a, Address b)
{
    return host_equal(a.host, b.host);
}

AddressText address_text(Address address)
{
    AddressText out;
    snprintf(out.text, sizeof out.text, host_is_ipv4(address.host) ? "%s:%d" : "[%s]:%d",
             host_text(address.host).text, address.port);
    return out;
}

static bool parse_port(const char *text, uint16_t *port)
{
    long number = strtol(text, NULL, 10);
    if (text[0] == '\0' || text[strspn(text, "0123456789")] != '\0' || number > UINT16_MAX) {
        return false;
    }
    *port = (uint16_t)number;
    return true;
}

bool address_split(const char *text, char name[HOST_NAME_BYTES], uint16_t *port, Error *error)
{
    if (strlen(text) >= HOST_NAME_BYTES) {
        return error_set(error, "'%.32s...' is too long for an address", text);
    }
    text_copy(name, HOST_NAME_BYTES, text);
    char *colon = strchr(name, ':');
    if (colon != strrchr(name, ':')) {
        return error_set(error, "'%s' is not HOST or HOST:PORT (IPv6 is not supported)", text);
    }
    if (colon) {
        *colon = '\0';
        if (!parse_port(colon + 1, port)) {
            return error_set(error, "the port in '%s' is not a number up to 65535", text);
        }
    }
    return true;
}

bool address_is_well_formed(const char *text, Error *error)
{
    char name[HOST_NAME_BYTES];
    uint16_t port = 0;
    return address_split(text, name, &port, error);
}
