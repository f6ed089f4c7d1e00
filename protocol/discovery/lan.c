#include "protocol/discovery/lan.h"

#include <stdbool.h>

#include <uv.h>

#include "protocol/transport/address.h"

static bool add_once(LanTargets *targets, uint32_t ip)
{
    for (int i = 0; i < targets->count; i++) {
        if (targets->ips[i] == ip) {
            return false;
        }
    }
    if (targets->count == LAN_TARGETS_MAX) {
        return false;
    }
    targets->ips[targets->count++] = ip;
    return true;
}

void lan_add_interface(LanTargets *targets, uint32_t ip, uint32_t netmask)
{
    bool is_loopback = ip >> 24 == IP_LOOPBACK >> 24;
    bool is_point_to_point = ~netmask <= 1;
    if (!is_loopback && !is_point_to_point && add_once(targets, ip | ~netmask)) {
        targets->network_count++;
    }
    add_once(targets, ip);
}

LanTargets lan_targets(void)
{
    LanTargets targets = {0};
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) == 0) {
        for (int i = 0; i < count; i++) {
            if (interfaces[i].address.address4.sin_family == AF_INET) {
                lan_add_interface(&targets, ntohl(interfaces[i].address.address4.sin_addr.s_addr),
                                  ntohl(interfaces[i].netmask.netmask4.sin_addr.s_addr));
            }
        }
        uv_free_interface_addresses(interfaces, count);
    }
    add_once(&targets, IP_LOOPBACK);
    return targets;
}
