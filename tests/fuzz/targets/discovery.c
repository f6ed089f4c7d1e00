/* Datagrams, each heard by both a server's responder and a browser's directory. A part is a byte
 * for the sender, a byte for the milliseconds that have passed, and the datagram. */
#include <netinet/in.h>

#include "protocol/discovery/responder.h"
#include "protocol/discovery/server_directory.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/target.h"

#define MILLISECOND_NS UINT64_C(1000000)
#define START_NS (5000 * MILLISECOND_NS)

static const Advert ADVERT = {"Café", "manor", "heist", .players = 3, .bots = 2, .max_clients = 32};

static bool is_answered(Responder *responder, Address from, Bytes datagram, uint64_t now_ns)
{
    uint64_t token;
    if (!responder_accept(responder, from, datagram.data, (size_t)datagram.size, now_ns, &token)) {
        return false;
    }
    REQUIRE(responder_answer(responder, token, &ADVERT).size <= (size_t)datagram.size);
    return true;
}

static void expect_sound_listing(const Listing *listing)
{
    expect_clean_text(listing->advert.name);
    expect_clean_text(listing->advert.map);
    expect_clean_text(listing->advert.mode);
    REQUIRE(listing->ping_ms >= 0 && listing->advert.players >= 0);
}

bool target_run(Bytes input)
{
    Responder responder = responder_make(1);
    Directory directory = {0};
    uint64_t now_ns = START_NS;
    bool answered = false;
    for (Bytes part; script_next(&input, &part);) {
        Address from = {host_from_ipv4(INADDR_LOOPBACK + (uint32_t)script_take_byte(&part)),
                        DEFAULT_PORT};
        now_ns += (uint64_t)script_take_byte(&part) * MILLISECOND_NS;
        answered |= is_answered(&responder, from, part, now_ns);
        directory_hear(&directory, from, part.data, (size_t)part.size, now_ns);
        directory_forget_silent(&directory, now_ns);
    }
    for (int i = 0; i < directory.count; i++) {
        expect_sound_listing(&directory.listings[i]);
    }
    return answered && directory.count > 0;
}

static void put_datagram(Buffer *seed, int sender, DiscoveryDatagram datagram)
{
    script_begin(seed, sender);
    script_put_byte(seed, 1);
    script_put(seed, datagram.bytes, datagram.size);
}

void target_make_seeds(SeedSink *sink)
{
    DiscoveryDatagram query = directory_query(START_NS);
    uint64_t token;
    REQUIRE(advert_read_query(query.bytes, query.size, &token));
    Buffer seed = {0};
    put_datagram(&seed, 0, query);
    put_datagram(&seed, 1, advert_write_answer(&(DiscoveryAnswer){token, 1, ADVERT}));
    put_datagram(&seed, 2, advert_write_answer(&(DiscoveryAnswer){token, 2, ADVERT}));
    sink(script_bytes(&seed));
    buffer_release(&seed);
}
