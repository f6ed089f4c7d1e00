/* Datagrams that no client of ours would send, aimed at our own server on loopback. */
#include "protocol/transport/enet/cookie.h"
#include "shared/base/memory.h"
#include "shared/math/rng.h"
#include "tests/sim/abuse/siege/stranger.h"

enum {
    UDP_PAYLOAD_BYTES_MAX = 65507,
    /* A tick's worth fits the smallest receive buffer, so that the system drops nobody's. */
    DATAGRAMS_PER_TICK = 40,
};

static void fill_with_noise(Rng *rng, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)rng_next(rng);
    }
}

/* The header names a slot of the server's, or none as a connect does, and then a real command. */
static void disguise(Rng *rng, uint8_t *bytes, size_t size)
{
    bool connects = rng_chance(rng, 0.5F);
    bytes[0] = connects ? 0x0F : (uint8_t)(rng_below(rng, 4) << 4);
    bytes[1] = connects ? 0xFF : (uint8_t)rng_below(rng, SIEGE_CLIENTS_MAX);
    bytes[STRANGER_HEADER_BYTES] = (uint8_t)rng_below(rng, ENET_PROTOCOL_COMMAND_COUNT);
    stranger_seal(bytes, size, 0);
}

TEST(random_datagrams_get_no_seat_and_no_more_than_a_short_retry)
{
    Siege *siege = siege_start(SIEGE_LOOPBACK);
    ENetHost *stranger = stranger_create();
    uint64_t received = transport_counters(siege->transport).received_datagrams;
    Rng rng = rng_make(1);
    uint8_t bytes[600];
    for (int tick = 0; tick < 4 * TICK_HZ; tick++) {
        for (int i = 0; i < DATAGRAMS_PER_TICK; i++) {
            fill_with_noise(&rng, bytes, sizeof bytes);
            size_t size = 1 + (size_t)rng_below(&rng, sizeof bytes);
            if (i % 2 == 0) {
                disguise(&rng, bytes, size);
            }
            stranger_send(siege, stranger, bytes, size);
        }
        siege_run(siege, 1);
    }
    received = transport_counters(siege->transport).received_datagrams - received;
    assert_true(received >= (uint64_t)4 * TICK_HZ * DATAGRAMS_PER_TICK);
    ENetBuffer answer = {.data = bytes, .dataLength = sizeof bytes};
    for (int size; (size = enet_socket_receive(stranger->socket, NULL, &answer, 1)) > 0;) {
        assert_true(cookie_read_retry(bytes, (size_t)size, &(Retry){0}));
        assert_true((size_t)size < sizeof(ENetProtocolConnect));
    }
    assert_int_equal(siege_connections(siege), SIEGE_PLAYERS);
    siege_lift(siege);
    enet_host_destroy(stranger);
}

/* Each of these ends a pass of ENet's, with the players' datagrams still waiting behind it. */
TEST(empty_and_oversized_datagrams_hold_up_no_input)
{
    static const size_t sizes[] = {0, 1, 0, ENET_PROTOCOL_MAXIMUM_MTU + 1, UDP_PAYLOAD_BYTES_MAX};
    static uint8_t bytes[UDP_PAYLOAD_BYTES_MAX];
    Rng rng = rng_make(2);
    fill_with_noise(&rng, bytes, sizeof bytes);
    Siege *siege = siege_start(SIEGE_LOOPBACK);
    ENetHost *stranger = stranger_create();
    uint64_t missed_inputs = match_counters(siege->match).missed_inputs;
    for (int tick = 0; tick < 2 * TICK_HZ; tick++) {
        for (int i = 0; i < COUNT_OF(sizes); i++) {
            stranger_send(siege, stranger, bytes, sizes[i]);
        }
        siege_run(siege, 1);
    }
    assert_int_equal(match_counters(siege->match).missed_inputs, missed_inputs);
    siege_lift(siege);
    enet_host_destroy(stranger);
}

TEST(a_message_of_many_megabytes_is_never_taken_in)
{
    enum { MESSAGE_BYTES = 8 << 20 };
    static const uint8_t zeros[MESSAGE_BYTES];
    Siege *siege = siege_start(SIEGE_LOOPBACK);
    ENetHost *stranger = stranger_create();
    ENetPeer *peer = stranger_connect(siege, stranger);
    ENetPacket *packet = enet_packet_create(zeros, sizeof zeros, ENET_PACKET_FLAG_RELIABLE);
    assert_int_equal(enet_peer_send(peer, CHANNEL_RELIABLE, packet), 0);
    stranger_run(siege, stranger, TICK_HZ);
    assert_in_range(transport_counters(siege->transport).received_bytes, 0, MESSAGE_BYTES / 8);
    siege_lift(siege);
    enet_host_destroy(stranger);
}

TEST(a_cookie_admits_only_its_own_address_and_only_for_a_while)
{
    Siege *siege = siege_start(SIEGE_LOOPBACK);
    ENetHost *hosts[] = {stranger_create(), stranger_create()};
    const ENetAddress server = {hosts[0]->address.host, transport_address(siege->transport).port};
    const uint32_t cookie = stranger_fetch_cookie(siege, hosts[1]);
    for (int i = 0; i < 2; i++) {
        ENetPeer *peer = enet_host_connect(hosts[i], &server, CHANNEL_COUNT, cookie);
        stranger_run(siege, hosts[i], 4);
        assert_int_equal(peer->state, ENET_PEER_STATE_CONNECTING);
        enet_host_destroy(hosts[i]);
        siege_run(siege, 20 * TICK_HZ);
    }
    siege_lift(siege);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_datagrams_get_no_seat_and_no_more_than_a_short_retry),
        cmocka_unit_test(empty_and_oversized_datagrams_hold_up_no_input),
        cmocka_unit_test(a_message_of_many_megabytes_is_never_taken_in),
        cmocka_unit_test(a_cookie_admits_only_its_own_address_and_only_for_a_while),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
