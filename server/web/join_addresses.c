#include "server/web/join_addresses.h"

#include <string.h>
#include <uv.h>

#include "protocol/transport/socket_address.h"

/* Home and office networks come before those of containers, and those before tunnels. */
typedef enum { RANK_HOME, RANK_OFFICE, RANK_OTHER, RANK_CONTAINERS, RANK_TUNNEL, RANK_COUNT } Rank;

static Host host_of(const uv_interface_address_t *interface)
{
    return address_from_socket(&interface->address.address4).host;
}

static bool is_named_like(const char *name, const char *const *prefixes)
{
    while (*prefixes != NULL && strncmp(name, *prefixes, strlen(*prefixes)) != 0) {
        prefixes++;
    }
    return *prefixes != NULL;
}

static Rank rank_of(const uv_interface_address_t *interface)
{
    static const char no_hardware[sizeof interface->phys_addr] = {0};
    static const char *const tunnels[] = {"tun", "tap",       "wg",  "zt",
                                          "ham", "tailscale", "vpn", NULL};
    static const char *const bridges[] = {"docker",  "br-",    "virbr", "lxc",     "lxd",
                                          "incus",   "podman", "cni",   "flannel", "vmnet",
                                          "vboxnet", "nomad",  NULL};
    if (memcmp(interface->phys_addr, no_hardware, sizeof no_hardware) == 0 ||
        is_named_like(interface->name, tunnels)) {
        return RANK_TUNNEL;
    }
    if (is_named_like(interface->name, bridges)) {
        return RANK_CONTAINERS;
    }
    if (host_in_subnet(host_of(interface), host_from_ipv4(192U << 24 | 168U << 16), 16)) {
        return RANK_HOME;
    }
    return host_in_subnet(host_of(interface), host_from_ipv4(10U << 24), 8) ? RANK_OFFICE
                                                                            : RANK_OTHER;
}

static void add_interfaces(JoinAddresses *reach, uint16_t port)
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0) {
        return;
    }
    for (Rank rank = RANK_HOME; rank < RANK_COUNT; rank++) {
        for (int i = 0; i < count && reach->count < JOIN_ADDRESSES_MAX; i++) {
            const uv_interface_address_t *interface = &interfaces[i];
            if (interface->address.address4.sin_family == AF_INET && !interface->is_internal &&
                rank_of(interface) == rank) {
                reach->addresses[reach->count++] = (Address){host_of(interface), port};
            }
        }
    }
    uv_free_interface_addresses(interfaces, count);
}

JoinAddresses join_addresses_find(Address bound)
{
    JoinAddresses reach = {0};
    if (host_is_any(bound.host)) {
        add_interfaces(&reach, bound.port);
        bound.host = HOST_LOOPBACK;
    }
    if (reach.count == 0) {
        reach.addresses[reach.count++] = bound;
    }
    return reach;
}
