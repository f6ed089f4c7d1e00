#include "server/match/password_auth.h"

#include <stddef.h>

static const Rate WRONG_GUESS_RATE = {.burst = 5, .interval_ns = 3 * SECOND_NS};

void password_auth_init(PasswordAuth *auth, const char *password)
{
    auth->locked = password != NULL && password[0] != '\0';
    if (auth->locked) {
        auth->key = password_derive(password, NULL);
    }
}

static RateLimiter *limiter_of(PasswordAuth *auth, Address address, uint64_t now_ns)
{
    Guesser *shared = &auth->guessers[PASSWORD_GUESSERS_MAX - 1];
    Guesser *spare = shared;
    for (Guesser *guesser = auth->guessers; guesser < shared; guesser++) {
        if (address_same_host(guesser->address, address)) {
            return &guesser->wrong_guesses;
        }
        if (spare == shared && guesser->wrong_guesses.full_at_ns <= now_ns) {
            spare = guesser;
        }
    }
    spare->address = address;
    return &spare->wrong_guesses;
}

bool password_auth_accepts(PasswordAuth *auth, Guess guess, uint64_t now_ns, Refusal *refusal)
{
    RateLimiter *limiter = limiter_of(auth, guess.address, now_ns);
    if (!rate_limiter_allows(*limiter, WRONG_GUESS_RATE, now_ns)) {
        *refusal = REFUSAL_TOO_MANY_GUESSES;
        return false;
    }
    if (password_check(&auth->key, guess.challenge, guess.proof)) {
        return true;
    }
    rate_limiter_take(limiter, WRONG_GUESS_RATE, now_ns);
    *refusal = REFUSAL_PASSWORD_WRONG;
    return false;
}
