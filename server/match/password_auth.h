/* The password, and the limit on guessing it. */
#pragma once

#include "protocol/messages/password.h"
#include "protocol/messages/refusal.h"
#include "protocol/transport/address.h"
#include "server/match/rate_limiter.h"

enum { PASSWORD_GUESSERS_MAX = 1024 };

typedef struct {
    Address address;
    RateLimiter wrong_guesses;
} Guesser;

typedef struct {
    bool locked;
    PasswordKey key;
    /* A row is reused only once its limiter is whole again, so nobody can make the table forget.
     * Hosts that find no row share the last. */
    Guesser guessers[PASSWORD_GUESSERS_MAX];
} PasswordAuth;

/* NULL or empty leaves it open. Otherwise it is slow, as password_derive is. */
void password_auth_init(PasswordAuth *auth, const char *password);

typedef struct {
    Address address;
    const Challenge *challenge;
    const Proof *proof;
} Guess;

/* Past its limit a host is refused whether it is right or not, so it learns nothing. */
bool password_auth_accepts(PasswordAuth *auth, Guess guess, uint64_t now_ns, Refusal *refusal);
