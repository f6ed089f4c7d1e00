/* A look at each datagram before ENet has it. ENet limits the data that waits for a peer, but not
 * what it allocates to keep track of it: one forged command of 24 bytes can cost 128 KiB, and empty
 * ones cost nothing against the limit. Private to this folder. */
#pragma once

#include <stdbool.h>

#include <enet/enet.h>

/* Whether the datagram that the host has just received asks for a connection, and with what id. */
bool udp_screen_is_connect(const ENetHost *host, uint32_t *connection);

/* False if the datagram that the host has just received holds a command that no peer of ours
 * sends, or one so far ahead that its sender can resend it later. */
bool udp_screen_passes(const ENetHost *host);
