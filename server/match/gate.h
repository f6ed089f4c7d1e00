/* The password, and the limit on guessing it. */
#pragma once

#include "protocol/password.h"
#include "protocol/refusal.h"
#include "server/match/allowance.h"

enum { GATE_BUCKETS = 1024 };

typedef struct {
    bool locked;
    PasswordKey key;
    /* By a hash of the address. Two may share one, but nobody can make the table forget. */
    Allowance wrong_guesses[GATE_BUCKETS];
} Gate;

/* NULL or empty leaves it open. Otherwise it is slow, as password_derive is. */
void gate_init(Gate *gate, const char *password);

typedef struct {
    uint32_t ip;
    const Challenge *challenge;
    const Proof *proof;
} Guess;

/* Past its limit an address is refused whether it is right or not, so it learns nothing. */
bool gate_accepts(Gate *gate, Guess guess, uint64_t now_ns, Refusal *refusal);
