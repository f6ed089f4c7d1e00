/* The server's half of ICE, in its lite form (RFC 8445): it answers each browser's checks, and
 * learns from them which addresses are that browser's. */
#pragma once

#include "protocol/transport/transport.h"
#include "protocol/transport/web/stun.h"

typedef struct IceLite IceLite;

typedef struct {
    char user[13];
    char password[25];
} IceCredentials;

IceLite *ice_lite_create(int peer_limit);

/* Accepts NULL. */
void ice_lite_destroy(IceLite *ice);

/* Fresh ones, for the peer's answer. */
IceCredentials ice_lite_open(IceLite *ice, PeerId peer);

void ice_lite_close(IceLite *ice, PeerId peer);

/* Safe for any bytes. False for a request that gets no answer. */
bool ice_lite_answer(IceLite *ice, Address from, const uint8_t *data, size_t size, uint64_t now_ns,
                     StunMessage *answer);

/* PEER_NONE unless a check from that address has passed. */
PeerId ice_lite_find(const IceLite *ice, Address from);
