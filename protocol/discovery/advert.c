#include "protocol/discovery/advert.h"

#include <assert.h>
#include <string.h>

#include "protocol/messages/version.h"
#include "shared/base/text.h"
#include "shared/math/scalar.h"

enum { MAGIC_BYTES = 6, FLAG_PASSWORD = 1 };

/* ENet never starts a datagram with FF FF, so these can share the game's port. */
static const uint8_t query_magic[MAGIC_BYTES] = {0xFF, 0xFF, 'S', 'L', 'D', '?'};
static const uint8_t answer_magic[MAGIC_BYTES] = {0xFF, 0xFF, 'S', 'L', 'D', '!'};

/* Numbers are big-endian, and texts are UTF-8 padded with zeros. */
typedef struct {
    uint8_t magic[MAGIC_BYTES];
    uint8_t token[8];
    uint8_t server_id[8];
    uint8_t players[2];
    uint8_t bots[2];
    uint8_t max_clients[2];
    uint8_t flags;
    char name[ADVERT_TEXT_BYTES];
    char map[ADVERT_TEXT_BYTES];
    char mode[ADVERT_MODE_BYTES];
    uint8_t protocol_version[2]; /* Release 0.1 ends before it. */
} WireAnswer;

enum { ANSWER_BYTES_MIN = offsetof(WireAnswer, protocol_version) };

static_assert(ANSWER_BYTES_MIN == 173, "browsers of every release read this much");
static_assert(sizeof(WireAnswer) <= DISCOVERY_DATAGRAM_BYTES, "an answer must not amplify");

static void put_number(uint8_t *bytes, size_t size, uint64_t number)
{
    for (size_t i = size; i > 0; i--, number >>= 8) {
        bytes[i - 1] = (uint8_t)number;
    }
}

static uint64_t get_number(const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static void put_count(uint8_t bytes[2], int count)
{
    put_number(bytes, 2, (uint64_t)clamp_int(count, 0, UINT16_MAX));
}

static void copy_padded_text(char *to, const char *from, size_t size)
{
    size_t length = text_clean(to, size, from, strnlen(from, size));
    memset(to + length, 0, size - length);
}

DiscoveryDatagram advert_write_query(uint64_t token)
{
    DiscoveryDatagram datagram = {.size = DISCOVERY_DATAGRAM_BYTES};
    memcpy(datagram.bytes, query_magic, MAGIC_BYTES);
    put_number(datagram.bytes + MAGIC_BYTES, sizeof token, token);
    return datagram;
}

bool advert_read_query(const uint8_t *data, size_t size, uint64_t *token)
{
    if (size < DISCOVERY_DATAGRAM_BYTES || memcmp(data, query_magic, MAGIC_BYTES) != 0) {
        return false;
    }
    *token = get_number(data + MAGIC_BYTES, sizeof *token);
    return true;
}

DiscoveryDatagram advert_write_answer(const DiscoveryAnswer *answer)
{
    const Advert *advert = &answer->advert;
    WireAnswer wire = {.flags = advert->needs_password ? FLAG_PASSWORD : 0};
    memcpy(wire.magic, answer_magic, MAGIC_BYTES);
    put_number(wire.token, sizeof wire.token, answer->token);
    put_number(wire.server_id, sizeof wire.server_id, answer->server_id);
    put_count(wire.protocol_version, PROTOCOL_VERSION);
    put_count(wire.players, advert->players);
    put_count(wire.bots, advert->bots);
    put_count(wire.max_clients, advert->max_clients);
    copy_padded_text(wire.name, advert->name, sizeof wire.name);
    copy_padded_text(wire.map, advert->map, sizeof wire.map);
    copy_padded_text(wire.mode, advert->mode, sizeof wire.mode);

    DiscoveryDatagram datagram = {.size = sizeof wire};
    memcpy(datagram.bytes, &wire, sizeof wire);
    return datagram;
}

bool advert_read_answer(const uint8_t *data, size_t size, DiscoveryAnswer *answer)
{
    WireAnswer wire = {0};
    if (size < ANSWER_BYTES_MIN || memcmp(data, answer_magic, MAGIC_BYTES) != 0) {
        return false;
    }
    memcpy(&wire, data, size < sizeof wire ? size : sizeof wire);
    Advert *advert = &answer->advert;
    answer->token = get_number(wire.token, sizeof wire.token);
    answer->server_id = get_number(wire.server_id, sizeof wire.server_id);
    advert->players = (int)get_number(wire.players, sizeof wire.players);
    advert->bots = (int)get_number(wire.bots, sizeof wire.bots);
    advert->max_clients = (int)get_number(wire.max_clients, sizeof wire.max_clients);
    advert->needs_password = (wire.flags & FLAG_PASSWORD) != 0;
    advert->other_release =
        get_number(wire.protocol_version, sizeof wire.protocol_version) != PROTOCOL_VERSION;
    copy_padded_text(advert->name, wire.name, sizeof wire.name);
    copy_padded_text(advert->map, wire.map, sizeof wire.map);
    copy_padded_text(advert->mode, wire.mode, sizeof wire.mode);
    return true;
}

/* After the magic and the token, an address and a port for each. */
static const uint8_t referral_magic[MAGIC_BYTES] = {0xFF, 0xFF, 'S', 'L', 'D', '>'};
enum { REFERRAL_HEAD_BYTES = MAGIC_BYTES + 8, REFERRED_BYTES = 4 + 2 };

static_assert(REFERRAL_HEAD_BYTES + REFERRAL_ADDRESSES_MAX * REFERRED_BYTES <=
                  DISCOVERY_DATAGRAM_BYTES,
              "a referral must not amplify");

DiscoveryDatagram advert_write_referral(const Referral *referral)
{
    DiscoveryDatagram datagram = {.size = REFERRAL_HEAD_BYTES};
    memcpy(datagram.bytes, referral_magic, MAGIC_BYTES);
    put_number(datagram.bytes + MAGIC_BYTES, sizeof referral->token, referral->token);
    for (int i = 0; i < referral->count; i++, datagram.size += REFERRED_BYTES) {
        put_number(datagram.bytes + datagram.size, 4, host_to_ipv4(referral->addresses[i].host));
        put_number(datagram.bytes + datagram.size + 4, 2, referral->addresses[i].port);
    }
    return datagram;
}

bool advert_read_referral(const uint8_t *data, size_t size, Referral *referral)
{
    if (size < REFERRAL_HEAD_BYTES || memcmp(data, referral_magic, MAGIC_BYTES) != 0) {
        return false;
    }
    *referral = (Referral){.token = get_number(data + MAGIC_BYTES, sizeof referral->token)};
    for (size_t at = REFERRAL_HEAD_BYTES;
         at + REFERRED_BYTES <= size && referral->count < REFERRAL_ADDRESSES_MAX;
         at += REFERRED_BYTES) {
        referral->addresses[referral->count++] =
            (Address){host_from_ipv4((uint32_t)get_number(data + at, 4)),
                      (uint16_t)get_number(data + at + 4, 2)};
    }
    return true;
}
