/* A bare ENet host on loopback, bound by none of our transport's limits. It can reach only the
 * siege's own server. Release it with enet_host_destroy. */
#pragma once

#include <enet/enet.h>

#include "tests/sim/abuse/siege/siege.h"

/* A peer's id, and the checksum. */
enum { STRANGER_HEADER_BYTES = 6 };

ENetHost *stranger_create(void);
uint32_t stranger_fetch_cookie(Siege *siege, ENetHost *stranger);
ENetPeer *stranger_connect(Siege *siege, ENetHost *stranger);

/* One datagram, outside any connection. */
void stranger_send(const Siege *siege, const ENetHost *from, void *data, size_t size);

/* Fills in the checksum of a forged datagram whose header has no time. A connect's `connection`
 * is 0. */
void stranger_seal(uint8_t *datagram, size_t size, uint32_t connection);

/* Runs the siege, and keeps the stranger's connection going. */
void stranger_run(Siege *siege, ENetHost *stranger, int ticks);
