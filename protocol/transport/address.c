#include "protocol/transport/address.h"

#include <ifaddrs.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/transport/udp_socket.h"
#include "shared/base/text.h"

enum {
    ADDRESS_BYTES_MAX = 253 + sizeof ":65535" /* The longest name that DNS allows, and a port. */
};

static bool is_made_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

static bool parse_port(const char *text, uint16_t *port)
{
    long number = strtol(text, NULL, 10);
    if (text[0] == '\0' || !is_made_of(text, "0123456789") || number > UINT16_MAX) {
        return false;
    }
    *port = (uint16_t)number;
    return true;
}

static bool resolve_host(const char *host, uint32_t *ip, Error *error)
{
    /* The resolver would take "192.168.1" for an address too, and not the one that was meant. */
    if (is_made_of(host, "0123456789.")) {
        return address_parse_ip(host, ip) ||
               error_set(error, "'%s' is not a host name or an IPv4 address", host);
    }
    /* It means loopback by definition, even on a system with no hosts file. */
    if (text_equal_ignoring_case(host, "localhost")) {
        *ip = IP_LOOPBACK;
        return true;
    }
    ENetAddress found = {0};
    if (enet_address_set_host(&found, host) != 0) {
        return error_set(error, "cannot find a host named '%s'", host);
    }
    *ip = address_from_enet(found).ip;
    return true;
}

bool address_is_own(uint32_t ip)
{
    bool own = ip >> 24 == IP_LOOPBACK >> 24;
    struct ifaddrs *interfaces = NULL;
    if (own || getifaddrs(&interfaces) != 0) {
        return own;
    }
    for (const struct ifaddrs *at = interfaces; at != NULL; at = at->ifa_next) {
        const struct sockaddr_in *address = (const void *)at->ifa_addr;
        own |= address != NULL && address->sin_family == AF_INET &&
               ntohl(address->sin_addr.s_addr) == ip;
    }
    freeifaddrs(interfaces);
    return own;
}

bool address_equal(Address a, Address b)
{
    return a.ip == b.ip && a.port == b.port;
}

/* Leaves the port as it is if the text names none. */
static bool split(const char *text, char host[ADDRESS_BYTES_MAX], uint16_t *port, Error *error)
{
    if (strlen(text) >= ADDRESS_BYTES_MAX) {
        return error_set(error, "'%.32s...' is too long for an address", text);
    }
    text_copy(host, ADDRESS_BYTES_MAX, text);
    char *colon = strchr(host, ':');
    if (colon != strrchr(host, ':')) {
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
    char host[ADDRESS_BYTES_MAX];
    uint16_t port = 0;
    return split(text, host, &port, error);
}

bool address_parse(const char *text, uint16_t default_port, Address *address, Error *error)
{
    char host[ADDRESS_BYTES_MAX];
    Address parsed = {.port = default_port};
    if (!split(text, host, &parsed.port, error) || !resolve_host(host, &parsed.ip, error)) {
        return false;
    }
    *address = parsed;
    return true;
}

bool address_parse_ip(const char *text, uint32_t *ip)
{
    ENetAddress parsed = {0};
    if (enet_address_set_host_ip(&parsed, text) != 0) {
        return false;
    }
    *ip = address_from_enet(parsed).ip;
    return true;
}

AddressText address_text(Address address)
{
    AddressText out;
    snprintf(out.text, sizeof out.text, "%s:%d", address_ip_text(address.ip).text, address.port);
    return out;
}

AddressText address_ip_text(uint32_t ip)
{
    AddressText out;
    snprintf(out.text, sizeof out.text, "%u.%u.%u.%u", ip >> 24, ip >> 16 & 0xFF, ip >> 8 & 0xFF,
             ip & 0xFF);
    return out;
}
