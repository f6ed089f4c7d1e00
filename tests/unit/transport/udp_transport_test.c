/* What only the real socket does. */
#include "protocol/transport/udp_transport.h"

#include <string.h>

#include "tests/support/check.h"

static Transport *open_on_loopback(void)
{
    Error error;
    TransportOptions options = {.listen = true, .address = {IP_LOOPBACK, 0}, .peer_limit = 2};
    Transport *transport = udp_transport_create(options, NULL, &error);
    assert_non_null(transport);
    return transport;
}

static void count_raw(void *context, Address from, const uint8_t *data, size_t size)
{
    assert_int_equal(from.ip, IP_LOOPBACK);
    assert_int_equal(size, 3);
    assert_int_equal(data[2], '?');
    ++*(int *)context;
}

TEST(a_busy_port_is_told_from_other_failures)
{
    Transport *first = open_on_loopback();
    TransportOptions same = {.listen = true, .address = transport_address(first), .peer_limit = 1};
    bool busy = false;
    Error error;
    assert_null(udp_transport_create(same, &busy, &error));
    assert_true(busy);
    assert_non_null(strstr(error.text, "in use"));
    transport_destroy(first);
}

TEST(one_round_drains_the_socket_past_empty_oversized_and_foreign_datagrams)
{
    Transport *server = open_on_loopback();
    Transport *sender = open_on_loopback();
    Address address = transport_address(server);
    int raw_count = 0;
    udp_transport_on_raw(server, count_raw, &raw_count);
    static const uint8_t junk[5000];
    udp_transport_send_raw(sender, address, junk, 0);
    udp_transport_send_raw(sender, address, junk, sizeof junk);
    udp_transport_send_raw(sender, address, junk, 3);
    for (int i = 0; i < 300; i++) {
        assert_true(udp_transport_send_raw(sender, address, "\xFF\xFF?", 3));
    }
    TransportEvent event;
    assert_false(transport_poll(server, 1, &event));
    assert_int_equal(raw_count, 300);
    assert_int_equal(transport_counters(server).socket_errors, 1);
    transport_destroy(sender);
    transport_destroy(server);
}

static Transport *open_client(uint16_t port)
{
    Error error;
    TransportOptions options = {.address = {IP_LOOPBACK, port}, .peer_limit = 1};
    Transport *transport = udp_transport_create(options, NULL, &error);
    assert_non_null(transport);
    return transport;
}

/* Returns the server's name for the client. */
static PeerId connect_to(Transport *server, Transport *client)
{
    PeerId peer = PEER_NONE;
    transport_connect(client, transport_address(server), 1);
    for (int round = 0; round < 4; round++) {
        TransportEvent event;
        while (transport_poll(client, 1, &event)) {
            assert_int_equal(event.kind, TRANSPORT_CONNECTED);
        }
        transport_flush(client, 1);
        while (transport_poll(server, 1, &event)) {
            peer = event.peer;
        }
        transport_flush(server, 1);
    }
    assert_int_not_equal(peer, PEER_NONE);
    return peer;
}

TEST(whoever_inherits_a_port_gets_nothing_that_was_meant_for_its_last_owner)
{
    Transport *server = open_on_loopback();
    Transport *crashed = open_client(0);
    uint16_t port = transport_address(crashed).port;
    PeerId old = connect_to(server, crashed);
    transport_destroy(crashed);
    Transport *heir = open_client(port);
    PeerId new = connect_to(server, heir);

    assert_true(transport_send(server, old, CHANNEL_UNRELIABLE, "old", 3));
    transport_flush(server, 1);
    transport_disconnect(server, old, 12);
    assert_true(transport_send(server, new, CHANNEL_UNRELIABLE, "new", 3));
    transport_flush(server, 1);

    TransportEvent event;
    assert_true(transport_poll(heir, 1, &event));
    assert_int_equal(event.kind, TRANSPORT_RECEIVED);
    assert_memory_equal(event.data, "new", 3);
    assert_false(transport_poll(heir, 1, &event));
    transport_destroy(heir);
    transport_destroy(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_port_is_told_from_other_failures),
        cmocka_unit_test(one_round_drains_the_socket_past_empty_oversized_and_foreign_datagrams),
        cmocka_unit_test(whoever_inherits_a_port_gets_nothing_that_was_meant_for_its_last_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
