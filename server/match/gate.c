#include "server/match/gate.h"

#include "shared/math/hash.h"

static const Rate WRONG_GUESS_RATE = {.burst = 5, .interval_ns = 3 * SECOND_NS};

void gate_init(Gate *gate, const char *password)
{
    gate->locked = password != NULL && password[0] != '\0';
    if (gate->locked) {
        gate->key = password_derive(password, NULL);
    }
}

bool gate_accepts(Gate *gate, Guess guess, uint64_t now_ns, Refusal *refusal)
{
    Allowance *allowance = &gate->wrong_guesses[hash_u64(HASH_START, guess.ip) % GATE_BUCKETS];
    if (!allowance_has(*allowance, WRONG_GUESS_RATE, now_ns)) {
        *refusal = REFUSAL_TOO_MANY_GUESSES;
        return false;
    }
    if (password_check(&gate->key, guess.challenge, guess.proof)) {
        return true;
    }
    allowance_take(allowance, WRONG_GUESS_RATE, now_ns);
    *refusal = REFUSAL_PASSWORD_WRONG;
    return false;
}
