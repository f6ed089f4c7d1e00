#include "protocol/transport/enet/cookie.h"
#include "shared/base/require.h"
#include <sodium.h>
#include <string.h>

#define EPOCH_NS UINT64_C(10000000000)

static const Retry blank = {.magic = {0xFF, 0xFF, 'S', 'C'}};

CookieSecret cookie_secret_make(void)
{
    REQUIRE(sodium_init() >= 0);
    CookieSecret secret;
    crypto_shorthash_keygen(secret.key);
    return secret;
}

static uint32_t cookie_of(const CookieSecret *secret, Address address, uint64_t epoch)
{
    const uint64_t words[] = {host_to_ipv4(address.host), address.port, epoch};
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)words, sizeof words, secret->key);
    return (uint32_t)hash > COOKIE_WANTED ? (uint32_t)hash : COOKIE_WANTED + 1;
}

Retry cookie_offer(const CookieSecret *secret, Address to, uint32_t connection, uint64_t now_ns)
{
    Retry retry = blank;
    retry.connection = connection;
    retry.cookie = cookie_of(secret, to, now_ns / EPOCH_NS);
    return retry;
}

bool cookie_is_good(const CookieSecret *secret, Address from, uint32_t cookie, uint64_t now_ns)
{
    return cookie == cookie_of(secret, from, now_ns / EPOCH_NS) ||
           cookie == cookie_of(secret, from, now_ns / EPOCH_NS - 1);
}

bool cookie_read_retry(const uint8_t *data, size_t size, Retry *retry)
{
    if (size != sizeof *retry || memcmp(data, blank.magic, sizeof blank.magic) != 0) {
        return false;
    }
    memcpy(retry, data, size);
    return true;
}
