/* The datagrams of discovery: a query, and a match's advert or a venue's referral in answer. They
 * stand apart from the game's protocol, so that a client can list a server of any version. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "protocol/transport/address.h"

enum {
    /* A query is padded to this, so that no answer is larger than what provoked it. */
    DISCOVERY_DATAGRAM_BYTES = 256,
    ADVERT_TEXT_BYTES = 64,
    ADVERT_MODE_BYTES = 16,
    REFERRAL_ADDRESSES_MAX = 40,
};

typedef struct {
    char name[ADVERT_TEXT_BYTES];
    char map[ADVERT_TEXT_BYTES];
    char mode[ADVERT_MODE_BYTES];
    int players; /* With the fill-in bots. */
    int bots;
    int max_clients;
    bool needs_password;
    bool other_release; /* It speaks another protocol, and would refuse us. Set by the reader. */
} Advert;

typedef struct {
    uint64_t token;     /* The query's own, returned. */
    uint64_t server_id; /* Random. It tells one server heard on two networks from two servers. */
    Advert advert;
} DiscoveryAnswer;

typedef struct {
    uint8_t bytes[DISCOVERY_DATAGRAM_BYTES];
    size_t size;
} DiscoveryDatagram;

DiscoveryDatagram advert_write_query(uint64_t token);
DiscoveryDatagram advert_write_answer(const DiscoveryAnswer *answer);

/* Both refuse a datagram that is short or of another kind, and ignore what a later version adds at
 * the end. Text comes out cleaned. */
bool advert_read_query(const uint8_t *data, size_t size, uint64_t *token);
bool advert_read_answer(const uint8_t *data, size_t size, DiscoveryAnswer *answer);

/* Where else to ask. IPv4 only. */
typedef struct {
    uint64_t token;
    Address addresses[REFERRAL_ADDRESSES_MAX];
    int count;
} Referral;

DiscoveryDatagram advert_write_referral(const Referral *referral);
bool advert_read_referral(const uint8_t *data, size_t size, Referral *referral);
