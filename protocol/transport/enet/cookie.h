/* The stateless cookie by which a caller proves its address, before ENet keeps anything for it. A
 * connect with no good cookie in its 32 bits of data is answered by a retry, which is shorter. */
#pragma once

#include "protocol/transport/address.h"
#include <stddef.h>

enum {
    COOKIE_OF_RELEASE_0_1 = 0, /* What its clients send. */
    COOKIE_WANTED = 1,
};

typedef struct {
    uint8_t key[16];
} CookieSecret;

/* ENet never starts a datagram with FF FF. */
typedef struct {
    uint8_t magic[4];
    uint32_t connection; /* As the connect had it, so that a stranger cannot answer. */
    uint32_t cookie;
} Retry;

CookieSecret cookie_secret_make(void);
Retry cookie_offer(const CookieSecret *secret, Address to, uint32_t connection, uint64_t now_ns);

/* A cookie lasts from 10 to 20 seconds. */
bool cookie_is_good(const CookieSecret *secret, Address from, uint32_t cookie, uint64_t now_ns);

bool cookie_read_retry(const uint8_t *data, size_t size, Retry *retry);
