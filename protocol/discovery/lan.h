/* Where to send a query so that every network that this machine is on hears it. A broadcast to
 * 255.255.255.255 would follow the default route alone, which a VPN often holds. */
#pragma once

#include <stdint.h>

enum { LAN_TARGETS_MAX = 64 };

/* All zero is none. Addresses are in the host's byte order. */
typedef struct {
    uint32_t ips[LAN_TARGETS_MAX];
    int count;
    int network_count; /* How many of them reach other machines. */
} LanTargets;

/* Adds the interface's broadcast address, if it has one, and its own address: a local server that
 * is bound to that alone hears no broadcast. */
void lan_add_interface(LanTargets *targets, uint32_t ip, uint32_t netmask);

/* For every IPv4 interface that is up now. */
LanTargets lan_targets(void);
