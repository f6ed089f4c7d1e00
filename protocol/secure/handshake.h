/* The four messages that key a connection, as a state machine with no I/O:
 *
 *   client                                     server
 *   opening: version, has a password, nonce ─►
 *                                           ◄─ offer: nonce, CPace share
 *   answer: CPace share, confirmation       ─►
 *                                           ◄─ confirmation
 *
 * The client proves the key first, so the server sees, and can count, every guess. */
#pragma once

#include "protocol/messages/refusal.h"
#include "protocol/secure/cpace.h"
#include "protocol/secure/record.h"

enum {
    HANDSHAKE_NONCE_BYTES = 16,
    HANDSHAKE_MESSAGE_BYTES_MAX = CPACE_POINT_BYTES + CPACE_TAG_BYTES,
};

typedef enum {
    HANDSHAKE_AWAITS_OPENING,
    HANDSHAKE_AWAITS_OFFER,
    HANDSHAKE_AWAITS_ANSWER,
    HANDSHAKE_AWAITS_CONFIRMATION,
    HANDSHAKE_DONE,
    HANDSHAKE_FAILED,
} HandshakeStep;

typedef struct {
    uint8_t bytes[HANDSHAKE_MESSAGE_BYTES_MAX];
    size_t size; /* 0 for none. */
} HandshakeMessage;

typedef struct {
    HandshakeStep step;
    Refusal failure;
    const char *password;
    uint8_t nonces[2][HANDSHAKE_NONCE_BYTES]; /* By role. */
    CpaceScalar scalar;
    CpacePoint share;
    CpaceTag expected_confirmation;
    RecordLayer records; /* Usable once it is done. */
} Handshake;

/* The password is borrowed, normalised, and empty for none. Returns what to send. */
HandshakeMessage handshake_begin(Handshake *handshake, ConnectionRole role, const char *password);

/* False, and it has failed, if the message can be turned away with no curve operation. */
bool handshake_screen(Handshake *handshake, const uint8_t *message, size_t size);

/* Safe for any bytes. Returns what to send. */
HandshakeMessage handshake_take(Handshake *handshake, const uint8_t *message, size_t size);
