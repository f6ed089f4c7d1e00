/* Proving a password by challenge and response, so that it never crosses the network. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PASSWORD_SALT_BYTES = 16,
    PASSWORD_NONCE_BYTES = 16,
    PASSWORD_KEY_BYTES = 32,
    PASSWORD_PROOF_BYTES = 32,
};

typedef struct {
    uint8_t salt[PASSWORD_SALT_BYTES];
    uint8_t bytes[PASSWORD_KEY_BYTES];
} PasswordKey;

/* The key last derived from one password. All zero is an empty one. */
typedef struct {
    bool filled;
    PasswordKey key;
} PasswordCache;

typedef struct {
    uint8_t salt[PASSWORD_SALT_BYTES];
    uint8_t nonce[PASSWORD_NONCE_BYTES];
} Challenge;

typedef struct {
    uint8_t bytes[PASSWORD_PROOF_BYTES];
} Proof;

/* Takes about 100 ms and 64 MiB, so keep the key. A NULL salt draws a fresh one. */
PasswordKey password_derive(const char *password, const uint8_t *salt);

/* Derives it only if the cache holds none for this salt. */
const PasswordKey *password_derive_cached(PasswordCache *cache, const char *password,
                                          const uint8_t *salt);

Challenge password_challenge(const PasswordKey *key);
Proof password_prove(const PasswordKey *key, const Challenge *challenge);
bool password_check(const PasswordKey *key, const Challenge *challenge, const Proof *proof);
