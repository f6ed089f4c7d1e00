/* The server's side of discovery. It only ever answers, at a limited rate, and never with more
 * bytes than it was sent. Call it from the transport's raw-datagram handler:
 *
 *     if (responder_accept(responder, from, data, size, now_ns, &token)) {
 *         DiscoveryDatagram answer = responder_answer(responder, token, &advert);
 *         udp_transport_send_raw(transport, from, answer.bytes, answer.size);
 *     }
 */
#pragma once

#include "protocol/discovery/advert.h"
#include "protocol/transport/address.h"

/* Answers a second. Up to a second's worth may go out at once. */
enum {
    RESPONDER_RATE = 400,
    RESPONDER_RATE_PER_ASKER = 20,
    RESPONDER_ASKER_BUCKETS = 256,
};

typedef struct {
    uint64_t server_id;
    /* When each allowance will be whole again. Addresses that hash alike share one. */
    uint64_t rested_ns;
    uint64_t asker_rested_ns[RESPONDER_ASKER_BUCKETS];
} Responder;

/* `server_id` must be random, not from the match's seed: two servers may share a seed. */
Responder responder_make(uint64_t server_id);

/* Whether this is a query, and one that may be answered now. */
bool responder_accept(Responder *responder, Address from, const uint8_t *data, size_t size,
                      uint64_t now_ns, uint64_t *token);

DiscoveryDatagram responder_answer(const Responder *responder, uint64_t token,
                                   const Advert *advert);

/* False for a port that clients do not ask, so that players must type the address. */
bool responder_port_is_searched(uint16_t port);
