/* The binding requests and answers of STUN (RFC 8489), which are all that ICE-lite needs. */
#pragma once

#include <stddef.h>

#include "protocol/transport/address.h"

enum { STUN_BYTES_MAX = 512, STUN_TRANSACTION_BYTES = 12 };

typedef struct {
    uint8_t bytes[STUN_BYTES_MAX];
    size_t size;
} StunMessage;

/* It borrows the datagram. */
typedef struct {
    const uint8_t *bytes;
    const uint8_t *user; /* "OURS:THEIRS", not terminated. */
    size_t user_length;
    size_t integrity_at;
} StunRequest;

/* Whether a datagram is STUN's and no other protocol's. */
bool stun_recognises(const uint8_t *data, size_t size);

/* Safe for any bytes. False unless it is a binding request with a user and a signature. */
bool stun_read_request(const uint8_t *data, size_t size, StunRequest *request);

bool stun_is_signed_with(const StunRequest *request, const char *password);

/* Tells the asker its address. It is never longer than a request that ICE would accept. */
StunMessage stun_answer(const StunRequest *request, Address asker, const char *password);

StunMessage stun_request(const char *user, const char *password);
