#include "protocol/secure/record.h"

#include <sodium.h>

enum {
    TAG_BYTES = crypto_aead_chacha20poly1305_ietf_ABYTES,
    /* The low bits of an unreliable record's counter. Reliable records come in order, so they need
     * not carry theirs. */
    COUNTER_BYTES = 2,
    KEYS_PER_DIRECTION = CHANNEL_COUNT + 1,
};

typedef struct {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static RecordDirection direction_from(ConnectionRole sender, const uint8_t *secret)
{
    static const char context[crypto_kdf_CONTEXTBYTES + 1] = "slrecord";
    RecordDirection direction = {0};
    uint8_t *const keys[KEYS_PER_DIRECTION] = {
        direction.keys[CHANNEL_RELIABLE], direction.keys[CHANNEL_UNRELIABLE], direction.reason_key};
    for (int i = 0; i < KEYS_PER_DIRECTION; i++) {
        crypto_kdf_derive_from_key(keys[i], RECORD_KEY_BYTES,
                                   (uint64_t)sender * KEYS_PER_DIRECTION + i, context, secret);
    }
    return direction;
}

void record_layer_init(RecordLayer *layer, const uint8_t secret[RECORD_KEY_BYTES],
                       ConnectionRole role)
{
    *layer = (RecordLayer){
        .outgoing = direction_from(role, secret),
        .incoming = direction_from(role == ROLE_CLIENT ? ROLE_SERVER : ROLE_CLIENT, secret)};
}

static size_t header_size(Channel channel)
{
    return channel == CHANNEL_UNRELIABLE ? COUNTER_BYTES : 0;
}

size_t record_overhead(Channel channel)
{
    return header_size(channel) + TAG_BYTES;
}

static Nonce nonce_of(uint64_t counter)
{
    Nonce nonce = {0};
    for (int i = 0; i < 8; i++) {
        nonce.bytes[i] = (uint8_t)(counter >> 8 * i);
    }
    return nonce;
}

size_t record_seal(RecordLayer *layer, Channel channel, const uint8_t *plain, size_t size,
                   uint8_t *record)
{
    const Nonce nonce = nonce_of(layer->outgoing.next[channel]++);
    const size_t header = header_size(channel);
    for (size_t i = 0; i < header; i++) {
        record[i] = nonce.bytes[i];
    }
    crypto_aead_chacha20poly1305_ietf_encrypt(record + header, NULL, plain, size, NULL, 0, NULL,
                                              nonce.bytes, layer->outgoing.keys[channel]);
    return size + record_overhead(channel);
}

size_t record_open(RecordLayer *layer, Channel channel, const uint8_t *record, size_t size,
                   uint8_t *plain)
{
    if (size <= record_overhead(channel)) {
        return 0;
    }
    uint64_t counter = layer->incoming.next[channel];
    if (channel == CHANNEL_UNRELIABLE) {
        counter = replay_window_expand(&layer->opened, (uint16_t)(record[0] | record[1] << 8));
        if (!replay_window_is_fresh(&layer->opened, counter)) {
            return 0;
        }
    }
    const size_t header = header_size(channel);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, record + header, size - header,
                                                  NULL, 0, nonce_of(counter).bytes,
                                                  layer->incoming.keys[channel]) != 0) {
        return 0;
    }
    if (channel == CHANNEL_UNRELIABLE) {
        replay_window_take(&layer->opened, counter);
    } else {
        layer->incoming.next[channel]++;
    }
    return size - record_overhead(channel);
}

/* 24 bits of a MAC are enough here, because a wrong guess ends the connection and its keys. */
static uint32_t tag_reason(const RecordDirection *direction, uint8_t reason)
{
    uint8_t tag[crypto_auth_hmacsha512256_BYTES];
    crypto_auth_hmacsha512256(tag, &reason, 1, direction->reason_key);
    return reason | (uint32_t)tag[0] << 8 | (uint32_t)tag[1] << 16 | (uint32_t)tag[2] << 24;
}

uint32_t record_seal_reason(const RecordLayer *layer, uint8_t reason)
{
    return tag_reason(&layer->outgoing, reason);
}

bool record_reason_is_authentic(const RecordLayer *layer, uint32_t sealed)
{
    return sealed == tag_reason(&layer->incoming, (uint8_t)sealed);
}
