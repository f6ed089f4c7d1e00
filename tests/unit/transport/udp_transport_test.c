/* What only the real socket does. */
#include "protocol/transport/enet/udp_transport.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/check.h"

static Transport *open_on_loopback(void)
{
    Error error;
    TransportOptions options = {.listen = true, .address = {HOST_LOOPBACK, 0}, .peer_limit = 2};
    Transport *transport = udp_transport_create(options, NULL, &error);
    assert_non_null(transport);
    return transport;
}

static void count_raw(void *context, Address from, const uint8_t *data, size_t size)
{
    assert_int_equal(host_to_ipv4(from.host), INADDR_LOOPBACK);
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
    TransportOptions options = {.address = {HOST_LOOPBACK, port}, .peer_limit = 2};
    Transport *transport = udp_transport_create(options, NULL, &error);
    assert_non_null(transport);
    return transport;
}

/* Returns the server's name for the client. */
static PeerId connect_at(Transport *server, uint32_t ip, Transport *client)
{
    PeerId peer = PEER_NONE;
    transport_connect(client, (Address){host_from_ipv4(ip), transport_address(server).port}, 1);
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
    PeerId old = connect_at(server, INADDR_LOOPBACK, crashed);
    transport_destroy(crashed);
    Transport *heir = open_client(port);
    PeerId new = connect_at(server, INADDR_LOOPBACK, heir);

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

static Transport *open_on_every_address(void)
{
    Error error;
    TransportOptions options = {.listen = true, .peer_limit = 2};
    Transport *transport = udp_transport_create(options, NULL, &error);
    assert_non_null(transport);
    return transport;
}

TEST(each_connection_is_answered_from_the_address_that_it_dialled)
{
    Transport *server = open_on_every_address();
    Transport *client = open_client(0);
    PeerId peers[] = {connect_at(server, INADDR_LOOPBACK + 1, client),
                      connect_at(server, INADDR_LOOPBACK + 2, client)};
    for (int i = 0; i < 2; i++) {
        assert_true(transport_send(server, peers[i], CHANNEL_UNRELIABLE, "x", 1));
    }
    transport_flush(server, 1);
    TransportEvent event;
    for (uint32_t i = 0; i < 2; i++) {
        assert_true(transport_poll(client, 1, &event));
        assert_int_equal(event.kind, TRANSPORT_RECEIVED);
        assert_int_equal(host_to_ipv4(transport_peer(client, event.peer).address.host),
                         INADDR_LOOPBACK + 1 + i);
    }
    transport_destroy(client);
    transport_destroy(server);
}

static void echo_raw(void *transport, Address from, const uint8_t *data, size_t size)
{
    assert_true(udp_transport_send_raw(transport, from, data, size));
}

static void note_sender(void *sender, Address from, const uint8_t *data, size_t size)
{
    (void)data;
    (void)size;
    *(Address *)sender = from;
}

TEST(a_raw_datagram_is_answered_from_the_address_that_it_came_to)
{
    Transport *server = open_on_every_address();
    Transport *asker = open_client(0);
    Address dialled = {host_from_ipv4(INADDR_LOOPBACK + 1), transport_address(server).port};
    Address answerer = {0};
    udp_transport_on_raw(server, echo_raw, server);
    udp_transport_on_raw(asker, note_sender, &answerer);
    assert_true(udp_transport_send_raw(asker, dialled, "\xFF\xFF?", 3));
    TransportEvent event;
    assert_false(transport_poll(server, 1, &event));
    assert_false(transport_poll(asker, 1, &event));
    assert_true(address_equal(answerer, dialled));
    transport_destroy(asker);
    transport_destroy(server);
}

TEST(a_send_that_fails_holds_up_no_other_peer)
{
    Transport *server = open_on_loopback();
    Transport *client = open_client(0);
    transport_connect(client, (Address){HOST_LOOPBACK, 0}, 1); /* The system refuses port 0. */
    transport_connect(client, transport_address(server), 1);
    transport_flush(client, 1);
    TransportEvent event;
    assert_false(transport_poll(server, 1, &event));
    assert_int_equal(transport_counters(server).received_datagrams, 1);
    assert_int_equal(transport_counters(client).socket_errors, 1);
    transport_destroy(client);
    transport_destroy(server);
}

/* As a display or sound library does. */
TEST(other_sockets_still_pass_descriptors_and_see_the_end_of_a_stream)
{
    Transport *transport = open_on_loopback();
    transport_flush(transport, 1);
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    char text[] = "abc";
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(int))] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){text, 3},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &ends[1], sizeof(int));
    assert_int_equal(sendmsg(ends[0], &message, 0), 3);
    close(ends[0]);

    memset(text, 0, sizeof text);
    assert_int_equal(recvmsg(ends[1], &message, 0), 3);
    assert_string_equal(text, "abc");
    int copy;
    memcpy(&copy, CMSG_DATA(header), sizeof copy);
    assert_int_not_equal(copy, ends[1]);
    assert_int_equal(recvmsg(copy, &message, 0), 0);
    assert_int_equal(message.msg_controllen, 0);
    close(copy);
    close(ends[1]);
    transport_destroy(transport);
}

static int poll_all(Transport *transport)
{
    int received = 0;
    for (TransportEvent event; transport_poll(transport, 1, &event);) {
        received += event.kind == TRANSPORT_RECEIVED;
    }
    return received;
}

TEST(messages_and_acknowledgements_ride_with_the_unreliable_packet)
{
    Transport *server = open_on_loopback();
    Transport *client = open_client(0);
    const PeerId peer = connect_at(server, INADDR_LOOPBACK, client);
    poll_all(client);
    transport_flush(client, 1);
    poll_all(server);
    const TransportCounters down = transport_counters(server);
    const TransportCounters up = transport_counters(client);

    assert_true(transport_send(server, peer, CHANNEL_UNRELIABLE, "snapshot", 8));
    assert_true(transport_send(server, peer, CHANNEL_RELIABLE, "news", 4));
    transport_flush(server, 1);
    assert_int_equal(poll_all(client), 2);
    assert_true(transport_send(client, 0, CHANNEL_UNRELIABLE, "input", 5));
    transport_flush(client, 1);
    assert_int_equal(poll_all(server), 1);

    assert_int_equal(transport_peer(server, peer).queued_reliable_bytes, 0);
    assert_int_equal(transport_counters(server).sent_datagrams - down.sent_datagrams, 1);
    assert_int_equal(transport_counters(client).sent_datagrams - up.sent_datagrams, 1);
    /* Our header; then ENet's with its time, the checksum, and a reliable command. */
    assert_int_equal(transport_counters(server).sent_bytes - down.sent_bytes,
                     10 + 8 + 4 + 4 + 6 + 4);
    transport_destroy(client);
    transport_destroy(server);
}

TEST(an_unreliable_packet_that_is_cut_short_or_names_no_connection_is_dropped)
{
    Transport *server = open_on_loopback();
    Transport *client = open_client(0);
    const PeerId peer = connect_at(server, INADDR_LOOPBACK, client);
    const int firsts[] = {0x40, 0x4F, 0x50, 0x5F};
    for (int i = 0; i < 4; i++) {
        const uint8_t datagram[] = {
            (uint8_t)firsts[i], (uint8_t)peer, 0, 1, 1, 2, 3, 4, 0, 2, 'a', 'b', 'c'};
        for (size_t size = 0; size <= sizeof datagram; size++) {
            udp_transport_send_raw(client, transport_address(server), datagram, size);
        }
    }
    assert_true(transport_send(client, 0, CHANNEL_UNRELIABLE, "input", 5));
    transport_flush(client, 1);
    assert_int_equal(poll_all(server), 1);
    transport_destroy(client);
    transport_destroy(server);
}

static int count_arrivals(Transport *client, Transport *server, int packets)
{
    int arrived = 0;
    for (int i = 0; i < packets; i++) {
        assert_true(transport_send(client, 0, CHANNEL_UNRELIABLE, "input", 5));
        transport_flush(client, 1);
        arrived += poll_all(server);
    }
    return arrived;
}

TEST(a_packet_with_a_false_number_silences_its_peer_for_a_second_at_most)
{
    Transport *server = open_on_loopback();
    Transport *client = open_client(0);
    connect_at(server, INADDR_LOOPBACK, client);
    assert_int_equal(count_arrivals(client, server, 3), 3);

    uint8_t datagram[TRANSPORT_DATAGRAM_BYTES_MAX];
    assert_true(transport_send(client, 0, CHANNEL_UNRELIABLE, "input", 5));
    transport_flush(client, 1);
    const ssize_t size =
        recv((int)udp_transport_socket(server), datagram, sizeof datagram, MSG_PEEK);
    assert_int_equal(size, 8 + 5);
    for (int i = 0; i < 100; i++) {
        udp_transport_send_raw(client, transport_address(server), datagram, (size_t)size);
    }
    assert_int_equal(poll_all(server), 1);

    datagram[2] ^= 0x40;
    udp_transport_send_raw(client, transport_address(server), datagram, (size_t)size);
    poll_all(server);
    count_arrivals(client, server, 60);
    assert_int_equal(count_arrivals(client, server, 100), 100);
    transport_destroy(client);
    transport_destroy(server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_port_is_told_from_other_failures),
        cmocka_unit_test(one_round_drains_the_socket_past_empty_oversized_and_foreign_datagrams),
        cmocka_unit_test(whoever_inherits_a_port_gets_nothing_that_was_meant_for_its_last_owner),
        cmocka_unit_test(each_connection_is_answered_from_the_address_that_it_dialled),
        cmocka_unit_test(a_raw_datagram_is_answered_from_the_address_that_it_came_to),
        cmocka_unit_test(a_send_that_fails_holds_up_no_other_peer),
        cmocka_unit_test(other_sockets_still_pass_descriptors_and_see_the_end_of_a_stream),
        cmocka_unit_test(messages_and_acknowledgements_ride_with_the_unreliable_packet),
        cmocka_unit_test(an_unreliable_packet_that_is_cut_short_or_names_no_connection_is_dropped),
        cmocka_unit_test(a_packet_with_a_false_number_silences_its_peer_for_a_second_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
