#include "protocol/messages/password.h"

#include <sodium.h>
#include <string.h>

#include "shared/base/require.h"

/* The cost is part of the protocol, so that a server cannot make a client burn more. */
enum {
    HASH_PASSES = 2,
    HASH_MEMORY_BYTES = 64 << 20,
};

static const char PROOF_LABEL[] = "sightline join";

_Static_assert(PASSWORD_SALT_BYTES == crypto_pwhash_argon2id_SALTBYTES, "salt size");
_Static_assert(PASSWORD_PROOF_BYTES == crypto_auth_hmacsha256_BYTES, "proof size");

PasswordKey password_derive(const char *password, const uint8_t *salt)
{
    REQUIRE(sodium_init() >= 0);
    PasswordKey key;
    if (salt != NULL) {
        memcpy(key.salt, salt, sizeof key.salt);
    } else {
        randombytes_buf(key.salt, sizeof key.salt);
    }
    int status = crypto_pwhash(key.bytes, sizeof key.bytes, password, strlen(password), key.salt,
                               HASH_PASSES, HASH_MEMORY_BYTES, crypto_pwhash_ALG_ARGON2ID13);
    REQUIRE(status == 0);
    return key;
}

const PasswordKey *password_derive_cached(PasswordCache *cache, const char *password,
                                          const uint8_t *salt)
{
    if (!cache->filled || memcmp(cache->key.salt, salt, PASSWORD_SALT_BYTES) != 0) {
        *cache = (PasswordCache){.filled = true, .key = password_derive(password, salt)};
    }
    return &cache->key;
}

Challenge password_challenge(const PasswordKey *key)
{
    Challenge challenge;
    memcpy(challenge.salt, key->salt, sizeof challenge.salt);
    randombytes_buf(challenge.nonce, sizeof challenge.nonce);
    return challenge;
}

Proof password_prove(const PasswordKey *key, const Challenge *challenge)
{
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key->bytes, sizeof key->bytes);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)PROOF_LABEL, strlen(PROOF_LABEL));
    crypto_auth_hmacsha256_update(&state, challenge->nonce, sizeof challenge->nonce);
    Proof proof;
    crypto_auth_hmacsha256_final(&state, proof.bytes);
    return proof;
}

bool password_check(const PasswordKey *key, const Challenge *challenge, const Proof *proof)
{
    Proof expected = password_prove(key, challenge);
    return sodium_memcmp(expected.bytes, proof->bytes, PASSWORD_PROOF_BYTES) == 0;
}
