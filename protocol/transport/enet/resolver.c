#include "protocol/transport/enet/resolver.h"

#include <ifaddrs.h>
#include <netinet/in.h>
#include <string.h>

#include "protocol/transport/enet/udp_socket.h"
#include "protocol/transport/socket_address.h"
#include "shared/base/text.h"

static bool resolve(const char *name, Host *host, Error *error)
{
    /* The resolver would take "192.168.1" for an address too, and not the one that was meant. */
    if (name[strspn(name, "0123456789.")] == '\0') {
        return host_parse(name, host) ||
               error_set(error, "'%s' is not a host name or an IPv4 address", name);
    }
    /* It means loopback by definition, even on a system with no hosts file. */
    if (text_equal_ignoring_case(name, "localhost")) {
        *host = HOST_LOOPBACK;
        return true;
    }
    ENetAddress found = {0};
    if (enet_address_set_host(&found, name) != 0) {
        return error_set(error, "cannot find a host named '%s'", name);
    }
    *host = address_from_enet(found).host;
    return true;
}

bool address_parse(const char *text, uint16_t default_port, Address *address, Error *error)
{
    char name[HOST_NAME_BYTES];
    Address parsed = {.port = default_port};
    if (!address_split(text, name, &parsed.port, error) || !resolve(name, &parsed.host, error)) {
        return false;
    }
    *address = parsed;
    return true;
}

bool host_is_own(Host host)
{
    bool own = host_is_loopback(host);
    struct ifaddrs *interfaces = NULL;
    if (own || getifaddrs(&interfaces) != 0) {
        return own;
    }
    for (const struct ifaddrs *at = interfaces; at != NULL; at = at->ifa_next) {
        const struct sockaddr_in *address = (const void *)at->ifa_addr;
        own |= address != NULL && address->sin_family == AF_INET &&
               host_equal(address_from_socket(address).host, host);
    }
    freeifaddrs(interfaces);
    return own;
}
