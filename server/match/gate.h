/* The password, the limit on guessing it, and what else decides who gets a place. */
#pragma once

#include "protocol/message.h"
#include "protocol/password.h"
#include "protocol/refusal.h"
#include "protocol/transport/transport.h"
#include "server/match/allowance.h"
#include "server/match/match_options.h"

enum { GATE_GUESSERS_MAX = 1024 };

typedef struct {
    uint32_t ip;
    Allowance wrong_guesses;
} Guesser;

typedef struct {
    bool locked;
    PasswordKey key;
    /* A row is reused only once its allowance is whole again, so nobody can make the table forget.
     * Addresses that find no row share the last. */
    Guesser guessers[GATE_GUESSERS_MAX];

    /* Kept by quota.c. */
    bool peer_has_played[TRANSPORT_PEERS_MAX];
    Token last_played_with[MATCH_CLIENTS_MAX + MATCH_BOTS_MAX]; /* By seat. */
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

/* The same answer, at no cost to the address's allowance. */
bool gate_would_accept(Gate *gate, Guess guess, uint64_t now_ns);
