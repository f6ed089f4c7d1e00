/* The record layer: seals and opens each packet of one connection with ChaCha20-Poly1305. Each
 * direction and channel has its own key, and counts its records for their nonces. */
#pragma once

#include "protocol/transport/replay_window.h"
#include "protocol/transport/transport.h"

enum { RECORD_KEY_BYTES = 32 };

typedef enum { ROLE_CLIENT, ROLE_SERVER } ConnectionRole;

typedef struct {
    uint8_t keys[CHANNEL_COUNT][RECORD_KEY_BYTES];
    uint8_t reason_key[RECORD_KEY_BYTES];
    uint64_t next[CHANNEL_COUNT]; /* One more than the highest counter so far. */
} RecordDirection;

typedef struct {
    RecordDirection outgoing;
    RecordDirection incoming;
    ReplayWindow opened; /* Of the incoming unreliable records, in place of their `next`. */
} RecordLayer;

/* Both ends pass the same secret, which is used for no other connection. */
void record_layer_init(RecordLayer *layer, const uint8_t secret[RECORD_KEY_BYTES],
                       ConnectionRole role);

/* How much longer a record is than what it holds. */
size_t record_overhead(Channel channel);

/* Returns the record's size. */
size_t record_seal(RecordLayer *layer, Channel channel, const uint8_t *plain, size_t size,
                   uint8_t *record);

/* Returns the size of what it held. `plain` needs room for `size` bytes. 0, with the layer
 * unchanged, for a record that is empty, forged, altered, replayed or out of its turn. */
size_t record_open(RecordLayer *layer, Channel channel, const uint8_t *record, size_t size,
                   uint8_t *plain);

/* A transport ends a connection with 32 bits of its own, outside any record. Unless they were
 * authenticated, a stranger could say that a player had left or was kicked. The reason keeps the
 * low byte. */
uint32_t record_seal_reason(const RecordLayer *layer, uint8_t reason);
bool record_reason_is_authentic(const RecordLayer *layer, uint32_t sealed);
