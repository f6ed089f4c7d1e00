/* A bare ENet host on loopback, bound by none of our transport's limits. It can reach only the
 * siege's own server. Release it with enet_host_destroy. */
#pragma once

#include <enet/enet.h>

#include "tests/sim/abuse/siege/siege.h"

ENetHost *stranger_create(void);
ENetPeer *stranger_connect(Siege *siege, ENetHost *stranger);

/* One datagram, outside any connection. */
void stranger_send(const Siege *siege, const ENetHost *from, void *data, size_t size);

/* Runs the siege, and keeps the stranger's connection going. */
void stranger_run(Siege *siege, ENetHost *stranger, int ticks);
