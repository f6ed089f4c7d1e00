#include "protocol/transport/eviction.h"

#include <stdlib.h>

/* Between equals, each gets this long to join. Otherwise a crowd would evict itself without end. */
enum { GRACE_MS = 1000 };

static int by_address_then_age(const void *left, const void *right)
{
    const PendingPeer *a = left;
    const PendingPeer *b = right;
    if (!host_equal(a->host, b->host)) {
        return host_compare(a->host, b->host);
    }
    if (a->since_ns != b->since_ns) {
        return a->since_ns < b->since_ns ? -1 : 1;
    }
    return a->peer - b->peer;
}

static const PendingPeer *oldest_of_busiest(PendingPeer *pending, int count, int *most)
{
    qsort(pending, (size_t)count, sizeof *pending, by_address_then_age);
    const PendingPeer *victim = pending;
    *most = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && host_equal(pending[end].host, pending[first].host)) {
            end++;
        }
        int share = end - first;
        if (share > *most || (share == *most && pending[first].since_ns < victim->since_ns)) {
            *most = share;
            victim = &pending[first];
        }
    }
    return victim;
}

PeerId eviction_choose(PendingPeer *pending, int count, Host newcomer, uint64_t now_ns)
{
    int own = 0;
    for (int i = 0; i < count; i++) {
        own += host_equal(pending[i].host, newcomer);
    }
    if (2 * own >= count) {
        return PEER_NONE; /* Nobody can have more, so a flood from one address costs no sort. */
    }
    int most;
    const PendingPeer *victim = oldest_of_busiest(pending, count, &most);
    bool had_its_turn = now_ns >= victim->since_ns + GRACE_MS * TRANSPORT_NS_PER_MS;
    return most > own + 1 || (most > own && had_its_turn) ? victim->peer : PEER_NONE;
}

PeerId eviction_force(PendingPeer *pending, int count)
{
    int most;
    return count > 0 ? oldest_of_busiest(pending, count, &most)->peer : PEER_NONE;
}
