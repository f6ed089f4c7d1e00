/* CPace, the password-authenticated key exchange of draft-irtf-cfrg-cpace, in the suite
 * CPACE-RISTR255-SHA512 with an initiator and a responder. Names in comments are the draft's. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CPACE_POINT_BYTES = 32,
    CPACE_SCALAR_BYTES = 32,
    CPACE_KEY_BYTES = 64,
    CPACE_TAG_BYTES = 32,
};

/* Borrowed. */
typedef struct {
    const void *data;
    size_t size;
} CpaceString;

typedef struct {
    uint8_t bytes[CPACE_POINT_BYTES];
} CpacePoint;

typedef struct {
    uint8_t bytes[CPACE_SCALAR_BYTES];
} CpaceScalar;

typedef struct {
    uint8_t bytes[CPACE_KEY_BYTES];
} CpaceKey;

typedef struct {
    uint8_t bytes[CPACE_TAG_BYTES];
} CpaceTag;

/* What one party sends: Y and AD. */
typedef struct {
    CpacePoint share;
    CpaceString associated_data;
} CpaceMessage;

/* g, from PRS, CI and sid. */
CpacePoint cpace_generator(CpaceString password, CpaceString channel, CpaceString session);

CpaceScalar cpace_random_scalar(void);

/* scalar_mult_vfy, which gives Y from g, and K from the other party's Y. False if the point is
 * invalid or the product is the identity: the exchange must then stop. */
bool cpace_multiply(const CpaceScalar *scalar, const CpacePoint *point, CpacePoint *product);

/* ISK, from sid and K. */
CpaceKey cpace_session_key(CpaceString session, const CpacePoint *secret,
                           const CpaceMessage *initiator, const CpaceMessage *responder);

/* Key confirmation: what proves that the sender of `message` holds the key. */
CpaceTag cpace_confirmation(CpaceString session, const CpaceKey *key, const CpaceMessage *message);
