#include "protocol/secure/cpace.h"

#include <sodium.h>

#define LITERAL(text) ((CpaceString){text, sizeof(text) - 1})
#define DOMAIN "CPaceRistretto255"

enum {
    HASH_BLOCK_BYTES = 128,
    LENGTH_BYTES_MAX = 10,
};

/* As LEB128. Returns its size. */
static size_t encode_length(size_t length, uint8_t bytes[LENGTH_BYTES_MAX])
{
    size_t size = 0;
    for (; length >= 0x80; length >>= 7) {
        bytes[size++] = (uint8_t)(length | 0x80);
    }
    bytes[size++] = (uint8_t)length;
    return size;
}

/* One argument of lv_cat. Returns how many bytes it hashed. */
static size_t hash_field(crypto_hash_sha512_state *hash, CpaceString field)
{
    uint8_t length[LENGTH_BYTES_MAX];
    const size_t length_size = encode_length(field.size, length);
    crypto_hash_sha512_update(hash, length, length_size);
    crypto_hash_sha512_update(hash, field.data, field.size);
    return length_size + field.size;
}

static CpaceString point_string(const CpacePoint *point)
{
    return (CpaceString){point->bytes, sizeof point->bytes};
}

CpacePoint cpace_generator(CpaceString password, CpaceString channel, CpaceString session)
{
    static const uint8_t zeros[HASH_BLOCK_BYTES];
    crypto_hash_sha512_state hash;
    crypto_hash_sha512_init(&hash);
    size_t used = hash_field(&hash, LITERAL(DOMAIN));
    used += hash_field(&hash, password);
    /* The padding, with its own length, fills the first block, which hides the password's length.
     */
    const size_t padding = used + 1 < HASH_BLOCK_BYTES ? HASH_BLOCK_BYTES - used - 1 : 0;
    hash_field(&hash, (CpaceString){zeros, padding});
    hash_field(&hash, channel);
    hash_field(&hash, session);

    uint8_t digest[crypto_hash_sha512_BYTES];
    crypto_hash_sha512_final(&hash, digest);
    CpacePoint generator;
    crypto_core_ristretto255_from_hash(generator.bytes, digest);
    sodium_memzero(digest, sizeof digest);
    return generator;
}

CpaceScalar cpace_random_scalar(void)
{
    CpaceScalar scalar;
    crypto_core_ristretto255_scalar_random(scalar.bytes);
    return scalar;
}

bool cpace_multiply(const CpaceScalar *scalar, const CpacePoint *point, CpacePoint *product)
{
    return crypto_scalarmult_ristretto255(product->bytes, scalar->bytes, point->bytes) == 0;
}

CpaceKey cpace_session_key(CpaceString session, const CpacePoint *secret,
                           const CpaceMessage *initiator, const CpaceMessage *responder)
{
    crypto_hash_sha512_state hash;
    crypto_hash_sha512_init(&hash);
    hash_field(&hash, LITERAL(DOMAIN "_ISK"));
    hash_field(&hash, session);
    hash_field(&hash, point_string(secret));
    hash_field(&hash, point_string(&initiator->share));
    hash_field(&hash, initiator->associated_data);
    hash_field(&hash, point_string(&responder->share));
    hash_field(&hash, responder->associated_data);
    CpaceKey key;
    crypto_hash_sha512_final(&hash, key.bytes);
    return key;
}

static void authenticate_field(crypto_auth_hmacsha512256_state *mac, CpaceString field)
{
    uint8_t length[LENGTH_BYTES_MAX];
    crypto_auth_hmacsha512256_update(mac, length, encode_length(field.size, length));
    crypto_auth_hmacsha512256_update(mac, field.data, field.size);
}

CpaceTag cpace_confirmation(CpaceString session, const CpaceKey *key, const CpaceMessage *message)
{
    const CpaceString label = LITERAL("CPaceMac");
    uint8_t mac_key[crypto_hash_sha512_BYTES];
    crypto_hash_sha512_state hash;
    crypto_hash_sha512_init(&hash);
    crypto_hash_sha512_update(&hash, label.data, label.size);
    crypto_hash_sha512_update(&hash, session.data, session.size);
    crypto_hash_sha512_update(&hash, key->bytes, sizeof key->bytes);
    crypto_hash_sha512_final(&hash, mac_key);

    crypto_auth_hmacsha512256_state mac;
    crypto_auth_hmacsha512256_init(&mac, mac_key, sizeof mac_key);
    sodium_memzero(mac_key, sizeof mac_key);
    authenticate_field(&mac, point_string(&message->share));
    authenticate_field(&mac, message->associated_data);
    CpaceTag tag;
    crypto_auth_hmacsha512256_final(&mac, tag.bytes);
    return tag;
}
