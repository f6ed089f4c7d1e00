/* All that depends on ENet's wire format or changes its private state. Each part names the test
 * that fails without it. Private to this folder. */
#pragma once

#include <enet/enet.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Cuts the datagram that the host has just received down to its last bytes.
 * (unit/transport/contract) */
void internals_keep_last(ENetHost *host, size_t size);

/* Whether the datagram that the host has just received asks for a connection. ENet has no event
 * for that. (sim/abuse/crowding) */
bool internals_is_connect(const ENetHost *host, ENetProtocolConnect *request);

/* Sends a connecting peer's request again at once, with this data. (unit/transport/contract) */
void internals_repeat_connect(ENetPeer *peer, uint32_t data);

typedef struct {
    uint8_t bytes[2 + sizeof(enet_uint32) + sizeof(ENetProtocolDisconnect)];
} EnetRefusal;

/* A datagram that ends that request with a reason, and needs no peer. (release/version) */
EnetRefusal internals_refusal(const ENetProtocolConnect *request, uint32_t reason);

/* False if that datagram holds a command that no peer of ours sends, or one so far ahead that its
 * sender can resend it later. ENet limits the data that waits for a peer, but not what it allocates
 * to keep track of it: one forged command of 24 bytes can cost 128 KiB, and empty ones cost nothing
 * against the limit. (sim/abuse/forgery) */
bool internals_is_harmless(const ENetHost *host);

/* Whether an outgoing datagram with this header names the peer's slot at the other end.
 * (unit/transport/udp_transport) */
bool internals_is_for(const ENetPeer *peer, const uint8_t *header);

/* Whether anything has come from the peer since the last call. ENet's own time-out counts only
 * acknowledgements. (unit/transport/contract) */
bool internals_take_heard(ENetPeer *peer);

/* ENet doubles the wait after every resend and has no setting for a ceiling.
 * (unit/transport/contract) */
void internals_limit_back_off(ENetPeer *peer);
