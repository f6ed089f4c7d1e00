#include "server/match/gate.h"

static const Rate WRONG_GUESS_RATE = {.burst = 5, .interval_ns = 3 * SECOND_NS};

void gate_init(Gate *gate, const char *password)
{
    gate->locked = password != NULL && password[0] != '\0';
    if (gate->locked) {
        gate->key = password_derive(password, NULL);
    }
}

static Allowance *allowance_of(Gate *gate, uint32_t ip, uint64_t now_ns)
{
    Guesser *shared = &gate->guessers[GATE_GUESSERS_MAX - 1];
    Guesser *spare = shared;
    for (Guesser *guesser = gate->guessers; guesser < shared; guesser++) {
        if (guesser->ip == ip) {
            return &guesser->wrong_guesses;
        }
        if (spare == shared && guesser->wrong_guesses.full_at_ns <= now_ns) {
            spare = guesser;
        }
    }
    spare->ip = ip;
    return &spare->wrong_guesses;
}

bool gate_would_accept(Gate *gate, Guess guess, uint64_t now_ns)
{
    return allowance_has(*allowance_of(gate, guess.ip, now_ns), WRONG_GUESS_RATE, now_ns) &&
           password_check(&gate->key, guess.challenge, guess.proof);
}

bool gate_accepts(Gate *gate, Guess guess, uint64_t now_ns, Refusal *refusal)
{
    Allowance *allowance = allowance_of(gate, guess.ip, now_ns);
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
