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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_port_is_told_from_other_failures),
        cmocka_unit_test(one_round_drains_the_socket_past_empty_oversized_and_foreign_datagrams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
