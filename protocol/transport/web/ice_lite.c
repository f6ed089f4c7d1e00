#include "protocol/transport/web/ice_lite.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/require.h"
#include "shared/math/hash.h"

enum {
    ADDRESSES_PER_PEER = 4, /* A laptop checks from each of its interfaces. */
    BUCKETS = 1024,
    ID_DIGITS = 4,
};

static const Rate CHECK_RATE = {.burst = 64, .interval_ns = SECOND_NS / 32};

typedef struct Binding {
    Address address;
    PeerId peer;
    bool in_use;
    struct Binding *next;
} Binding;

typedef struct {
    IceCredentials credentials;
    Binding bindings[ADDRESSES_PER_PEER];
    unsigned bindings_made;
    RateLimiter checks;
} IcePeer;

struct IceLite {
    IcePeer *peers;
    int peer_limit;
    uint64_t hash_seed;
    Binding *buckets[BUCKETS];
};

IceLite *ice_lite_create(int peer_limit)
{
    REQUIRE(sodium_init() >= 0);
    IceLite *ice = NEW(IceLite);
    ice->peers = NEW_ARRAY(IcePeer, peer_limit);
    ice->peer_limit = peer_limit;
    randombytes_buf(&ice->hash_seed, sizeof ice->hash_seed);
    return ice;
}

void ice_lite_destroy(IceLite *ice)
{
    if (ice != NULL) {
        free(ice->peers);
        free(ice);
    }
}

static size_t bucket_of(const IceLite *ice, Address address)
{
    return hash_u64(host_hash(ice->hash_seed, address.host), address.port) % BUCKETS;
}

static Binding *find(const IceLite *ice, Address address)
{
    Binding *binding = ice->buckets[bucket_of(ice, address)];
    while (binding != NULL && !address_equal(binding->address, address)) {
        binding = binding->next;
    }
    return binding;
}

static void unbind(IceLite *ice, Binding *binding)
{
    if (binding == NULL || !binding->in_use) {
        return;
    }
    Binding **link = &ice->buckets[bucket_of(ice, binding->address)];
    while (*link != binding) {
        link = &(*link)->next;
    }
    *link = binding->next;
    binding->in_use = false;
}

static void draw_hex(char *text, size_t capacity)
{
    uint8_t bytes[sizeof(IceCredentials) / 2];
    randombytes_buf(bytes, capacity / 2);
    sodium_bin2hex(text, capacity, bytes, capacity / 2);
}

/* The user starts with the peer's number, so that a check finds its peer with no search. */
IceCredentials ice_lite_open(IceLite *ice, PeerId peer)
{
    ice_lite_close(ice, peer);
    IceCredentials *credentials = &ice->peers[peer].credentials;
    (void)snprintf(credentials->user, sizeof credentials->user, "%0*d", ID_DIGITS, peer);
    draw_hex(credentials->user + ID_DIGITS, sizeof credentials->user - ID_DIGITS);
    draw_hex(credentials->password, sizeof credentials->password);
    return *credentials;
}

void ice_lite_close(IceLite *ice, PeerId peer)
{
    for (int i = 0; i < ADDRESSES_PER_PEER; i++) {
        unbind(ice, &ice->peers[peer].bindings[i]);
    }
    ice->peers[peer] = (IcePeer){0};
}

static PeerId addressee(const IceLite *ice, const StunRequest *request)
{
    const size_t length = sizeof ice->peers->credentials.user - 1;
    if (request->user_length <= length || request->user[length] != ':') {
        return PEER_NONE;
    }
    char digits[ID_DIGITS + 1] = "";
    memcpy(digits, request->user, ID_DIGITS);
    const long peer = strtol(digits, NULL, 10);
    const bool known = peer >= 0 && peer < ice->peer_limit &&
                       ice->peers[peer].credentials.user[0] != '\0' &&
                       memcmp(ice->peers[peer].credentials.user, request->user, length) == 0;
    return known ? (PeerId)peer : PEER_NONE;
}

/* An address stays with the peer that has it, so that a forged check takes nobody's channel. */
static void bind_address(IceLite *ice, PeerId id, Address address)
{
    if (find(ice, address) == NULL) {
        IcePeer *peer = &ice->peers[id];
        Binding *binding = &peer->bindings[peer->bindings_made++ % ADDRESSES_PER_PEER];
        unbind(ice, binding);
        Binding **bucket = &ice->buckets[bucket_of(ice, address)];
        *binding = (Binding){address, id, true, *bucket};
        *bucket = binding;
    }
}

bool ice_lite_answer(IceLite *ice, Address from, const uint8_t *data, size_t size, uint64_t now_ns,
                     StunMessage *answer)
{
    StunRequest request;
    const PeerId id =
        stun_read_request(data, size, &request) ? addressee(ice, &request) : PEER_NONE;
    /* The user travels in the clear, so only a signed check is charged to the peer. */
    if (id == PEER_NONE || !stun_is_signed_with(&request, ice->peers[id].credentials.password) ||
        !rate_limiter_take(&ice->peers[id].checks, CHECK_RATE, now_ns)) {
        return false;
    }
    bind_address(ice, id, from);
    *answer = stun_answer(&request, from, ice->peers[id].credentials.password);
    return true;
}

PeerId ice_lite_find(const IceLite *ice, Address from)
{
    const Binding *binding = find(ice, from);
    return binding != NULL ? binding->peer : PEER_NONE;
}
