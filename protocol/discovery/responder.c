#include "protocol/discovery/responder.h"

#define SECOND_NS UINT64_C(1000000000)

Responder responder_make(uint64_t server_id)
{
    return (Responder){.server_id = server_id};
}

/* When an allowance would be whole again, if one more answer were taken from it. */
static uint64_t rested_after_answer(uint64_t rested_ns, uint64_t now_ns, int rate)
{
    return (rested_ns > now_ns ? rested_ns : now_ns) + SECOND_NS / (uint64_t)rate;
}

bool responder_accept(Responder *responder, Address from, const uint8_t *data, size_t size,
                      uint64_t now_ns, uint64_t *token)
{
    if (!advert_read_query(data, size, token)) {
        return false;
    }
    uint64_t bucket = host_hash(responder->server_id, from.host) % RESPONDER_ASKER_BUCKETS;
    uint64_t *asker_rested_ns = &responder->asker_rested_ns[bucket];
    uint64_t asker_ns = rested_after_answer(*asker_rested_ns, now_ns, RESPONDER_RATE_PER_ASKER);
    uint64_t everyone_ns = rested_after_answer(responder->rested_ns, now_ns, RESPONDER_RATE);
    if (asker_ns > now_ns + SECOND_NS || everyone_ns > now_ns + SECOND_NS) {
        return false;
    }
    *asker_rested_ns = asker_ns;
    responder->rested_ns = everyone_ns;
    return true;
}

DiscoveryDatagram responder_answer(const Responder *responder, uint64_t token, const Advert *advert)
{
    return advert_write_answer(&(DiscoveryAnswer){token, responder->server_id, *advert});
}

bool responder_port_is_searched(uint16_t port)
{
    return port >= DEFAULT_PORT && port < DEFAULT_PORT + DEFAULT_PORT_COUNT;
}
