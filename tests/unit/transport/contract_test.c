/* What every transport promises, run on both. Real sockets run on the tests' clock too. */
#include <netinet/in.h>
#include <string.h>
#include <sys/time.h>

#include "protocol/transport/enet/fault_proxy.h"
#include "protocol/transport/enet/udp_transport.h"
#include "protocol/transport/virtual_network.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

enum {
    STEP_MS = 10,
    NUMBERS_MAX = 2000,
    REASON = 0x12345678,
};

/* What one end has been told. Each test message starts with its number. */
typedef struct {
    Transport *transport;
    PeerId peer;
    bool stalled;
    int connects;
    int disconnects;
    uint32_t reason;
    int received[CHANNEL_COUNT];
    int out_of_order[CHANNEL_COUNT];
    int times_seen[CHANNEL_COUNT][NUMBERS_MAX];
} End;

static bool on_sockets;
static VirtualNetwork *network;
static FaultProxy *relay;
static End server;
static End client;
static uint64_t now_ns;
static time_t wall_clock_s;

/* Takes the place of the C library's for ENet. It stands still unless a test steps it. */
int gettimeofday(struct timeval *restrict time, void *restrict zone) /* NOLINT: libc's names. */
{
    (void)zone;
    *time = (struct timeval){.tv_sec = wall_clock_s};
    return 0;
}

static Transport *open_transport(TransportOptions options)
{
    Error error;
    options.address.host = HOST_LOOPBACK;
    Transport *transport = on_sockets ? udp_transport_create(options, NULL, &error)
                                      : virtual_transport_create(network, options);
    assert_non_null(transport);
    return transport;
}

static void set_faults(Faults up, Faults down)
{
    if (on_sockets) {
        fault_proxy_set_faults(relay, up, down);
    } else {
        virtual_transport_set_faults(client.transport, up, down);
    }
}

static uint8_t pattern(int number, size_t offset)
{
    return (uint8_t)((size_t)number + offset + offset / 251);
}

static bool send_number(End *end, Channel channel, int number, size_t size)
{
    static uint8_t message[TRANSPORT_RELIABLE_BYTES_MAX + 1];
    for (size_t i = 0; i < size; i++) {
        message[i] = pattern(number, i);
    }
    memcpy(message, &number, sizeof number);
    return transport_send(end->transport, end->peer, channel, message, size);
}

static void note_message(End *end, const TransportEvent *event)
{
    int number;
    memcpy(&number, event->data, sizeof number);
    for (size_t i = sizeof number; i < event->size; i++) {
        assert_true(event->data[i] == pattern(number, i));
    }
    end->out_of_order[event->channel] += number != end->received[event->channel]++;
    assert_int_equal(++end->times_seen[event->channel][number], 1);
}

static void service(End *end)
{
    TransportEvent event;
    while (!end->stalled && transport_poll(end->transport, now_ns, &event)) {
        if (event.kind == TRANSPORT_CONNECTED) {
            end->peer = event.peer;
            end->connects++;
        } else if (event.kind == TRANSPORT_DISCONNECTED) {
            end->reason = event.reason;
            end->disconnects++;
        } else {
            note_message(end, &event);
        }
    }
    if (!end->stalled) {
        transport_flush(end->transport, now_ns);
    }
    if (on_sockets) {
        fault_proxy_pump(relay, now_ns);
    }
}

static void run_ms(int duration_ms)
{
    for (int elapsed_ms = 0; elapsed_ms < duration_ms; elapsed_ms += STEP_MS) {
        now_ns += STEP_MS * UINT64_C(1000000);
        service(&client);
        service(&server);
    }
}

static void start_connecting(void)
{
    Address address = on_sockets ? fault_proxy_address(relay) : transport_address(server.transport);
    client.peer = transport_connect(client.transport, address, now_ns);
    assert_int_not_equal(client.peer, PEER_NONE);
}

static void connect_with(Faults faults)
{
    set_faults(faults, faults);
    start_connecting();
    run_ms(6000);
    assert_int_equal(client.connects, 1);
    assert_int_equal(server.connects, 1);
}

static void stream_unreliable(int first, int count)
{
    for (int number = first; number < first + count; number++) {
        assert_true(send_number(&server, CHANNEL_UNRELIABLE, number, 100));
        assert_true(send_number(&client, CHANNEL_UNRELIABLE, number, 20));
        run_ms(2 * STEP_MS);
    }
}

static int set_up(void **state)
{
    (void)state;
    Error error;
    now_ns = ((UINT64_C(1) << 32) - 7000) * 1000000; /* ENet's clock wraps in most tests. */
    wall_clock_s = 1700000000;
    network = virtual_network_create(1);
    server =
        (End){.transport = open_transport((TransportOptions){.listen = true, .peer_limit = 1})};
    client = (End){.transport = open_transport((TransportOptions){.peer_limit = 1})};
    relay = on_sockets ? fault_proxy_create(transport_address(server.transport), 1, &error) : NULL;
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    transport_destroy(client.transport);
    transport_destroy(server.transport);
    fault_proxy_destroy(relay);
    virtual_network_destroy(network);
    return 0;
}

TEST(nothing_is_sent_before_connecting_or_past_the_limits)
{
    assert_false(send_number(&client, CHANNEL_RELIABLE, 0, 8));
    connect_with((Faults){0});
    assert_int_equal(transport_peer(server.transport, server.peer).unreliable_bytes_max, 1200 - 36);
    assert_int_equal(host_to_ipv4(transport_peer(server.transport, server.peer).address.host),
                     INADDR_LOOPBACK);
    assert_false(send_number(&server, CHANNEL_UNRELIABLE, 0, 1165));
    assert_false(send_number(&server, CHANNEL_RELIABLE, 0, TRANSPORT_RELIABLE_BYTES_MAX + 1));
    assert_false(send_number(&server, CHANNEL_RELIABLE, 0, 0));
    assert_false(transport_send(server.transport, 1, CHANNEL_RELIABLE, "x", 1));
    assert_true(send_number(&server, CHANNEL_UNRELIABLE, 0, 1164));
    assert_true(send_number(&client, CHANNEL_RELIABLE, 0, TRANSPORT_RELIABLE_BYTES_MAX));
    run_ms(1000);
    assert_int_equal(client.received[CHANNEL_UNRELIABLE], 1);
    assert_int_equal(server.received[CHANNEL_RELIABLE], 1);
}

TEST(reliable_messages_arrive_once_and_in_order_on_a_bad_link)
{
    connect_with((Faults){.loss_percent = 20,
                          .latency_ms = 40,
                          .jitter_ms = 30,
                          .duplicate_percent = 10,
                          .reorder_percent = 10});
    size_t total_bytes = 0;
    for (int number = 0; number < 100; number++) {
        size_t size = 4 + (size_t)number * 97;
        assert_true(send_number(&server, CHANNEL_RELIABLE, number, size));
        total_bytes += size;
    }
    assert_int_equal(transport_peer(server.transport, server.peer).queued_reliable_bytes,
                     total_bytes);
    run_ms(20000);
    assert_int_equal(client.received[CHANNEL_RELIABLE], 100);
    assert_int_equal(client.out_of_order[CHANNEL_RELIABLE], 0);
    assert_int_equal(transport_peer(server.transport, server.peer).queued_reliable_bytes, 0);
}

TEST(unreliable_messages_survive_jitter_and_never_come_twice)
{
    connect_with((Faults){0});
    Faults jittery = {.latency_ms = 150, .jitter_ms = 100, .duplicate_percent = 30};
    set_faults(jittery, jittery);
    stream_unreliable(0, 1000);
    run_ms(1000);
    assert_int_equal(client.received[CHANNEL_UNRELIABLE], 1000);
    assert_true(client.out_of_order[CHANNEL_UNRELIABLE] > 0);
}

TEST(a_lost_reliable_message_is_late_and_holds_up_no_unreliable_one)
{
    Faults slow = {.latency_ms = 100};
    connect_with(slow);
    assert_in_range(transport_peer(server.transport, server.peer).round_trip_ms, 200, 250);
    set_faults(slow, (Faults){.partitioned = true});
    send_number(&server, CHANNEL_RELIABLE, 0, 8);
    send_number(&server, CHANNEL_UNRELIABLE, 0, 1164);
    run_ms(2 * STEP_MS);
    set_faults(slow, slow);
    send_number(&server, CHANNEL_UNRELIABLE, 1, 8);
    run_ms(200);
    assert_int_equal(client.times_seen[CHANNEL_UNRELIABLE][1], 1);
    assert_int_equal(client.received[CHANNEL_RELIABLE], 0);
    run_ms(1000);
    assert_int_equal(client.received[CHANNEL_RELIABLE], 1);
    assert_int_equal(client.times_seen[CHANNEL_UNRELIABLE][0], 0);
}

TEST(heavy_loss_drops_nobody)
{
    connect_with((Faults){.loss_percent = 30, .latency_ms = 250});
    stream_unreliable(0, NUMBERS_MAX);
    run_ms(60000);
    assert_int_equal(client.disconnects + server.disconnects, 0);
    assert_near(client.received[CHANNEL_UNRELIABLE], 0.7 * NUMBERS_MAX, 0.05 * NUMBERS_MAX);
}

TEST(a_goodbye_carries_its_reason_through_loss_and_frees_the_slot)
{
    connect_with((Faults){0});
    set_faults((Faults){0}, (Faults){.partitioned = true});
    transport_disconnect(server.transport, server.peer, REASON);
    assert_false(send_number(&server, CHANNEL_RELIABLE, 0, 8));
    assert_int_equal(transport_peer(server.transport, server.peer).address.port, 0);
    run_ms(1000);
    set_faults((Faults){0}, (Faults){0});
    run_ms(400);
    assert_int_equal(client.disconnects, 1);
    assert_int_equal(client.reason, REASON);
    assert_int_equal(server.disconnects, 0);
    start_connecting();
    run_ms(200);
    assert_int_equal(server.connects, 2);
}

TEST(silence_times_out_at_both_ends)
{
    connect_with((Faults){0});
    stream_unreliable(0, 5);
    set_faults((Faults){.partitioned = true}, (Faults){.partitioned = true});
    run_ms(TRANSPORT_TIMEOUT_MS - 100);
    assert_int_equal(client.disconnects + server.disconnects, 0);
    run_ms(200);
    assert_int_equal(client.disconnects, 1);
    assert_int_equal(server.disconnects, 1);
    assert_int_equal(server.reason, TRANSPORT_REASON_TIMEOUT);
}

TEST(a_stall_shorter_than_the_time_out_loses_nothing)
{
    connect_with((Faults){0});
    client.stalled = true;
    send_number(&server, CHANNEL_RELIABLE, 0, 8);
    run_ms(8000);
    client.stalled = false;
    run_ms(5000);
    assert_int_equal(client.received[CHANNEL_RELIABLE], 1);
    assert_int_equal(client.disconnects + server.disconnects, 0);
}

TEST(a_half_open_connection_gives_up_its_slot)
{
    set_faults((Faults){0}, (Faults){.latency_ms = 200});
    start_connecting();
    run_ms(on_sockets ? 300 : 100); /* A socket first fetches its cookie. */
    client.stalled = true;
    End second = {.transport = open_transport((TransportOptions){.peer_limit = 1})};
    transport_connect(second.transport, transport_address(server.transport), now_ns);
    for (int elapsed_ms = 0; elapsed_ms < 5000; elapsed_ms += STEP_MS) {
        assert_true(elapsed_ms > 3000 || second.connects == 0);
        service(&second);
        run_ms(STEP_MS);
    }
    assert_int_equal(server.connects, 1);
    assert_true(address_equal(transport_peer(server.transport, server.peer).address,
                              transport_address(second.transport)));
    transport_destroy(second.transport);
}

TEST(a_request_to_connect_is_repeated_four_times_a_second)
{
    set_faults((Faults){.partitioned = true}, (Faults){0});
    start_connecting();
    run_ms(3000);
    assert_in_range(transport_counters(client.transport).sent_datagrams, 11, 13);
}

TEST(a_client_accepts_nobody)
{
    transport_connect(server.transport, transport_address(client.transport), now_ns);
    run_ms(TRANSPORT_TIMEOUT_MS + 100);
    assert_int_equal(client.connects + server.connects, 0);
    assert_int_equal(server.disconnects, 1);
}

TEST(the_wall_clock_may_step_an_hour_either_way)
{
    connect_with((Faults){.latency_ms = 30});
    const int steps_s[] = {3600, -7200, 3600};
    for (int i = 0; i < COUNT_OF(steps_s); i++) {
        send_number(&server, CHANNEL_RELIABLE, i, 8);
        run_ms(STEP_MS);
        wall_clock_s += steps_s[i];
        stream_unreliable(100 * i, 100);
    }
    run_ms(100);
    assert_int_equal(client.disconnects + server.disconnects, 0);
    assert_int_equal(client.received[CHANNEL_UNRELIABLE], 300);
    assert_int_equal(client.received[CHANNEL_RELIABLE], 3);
    assert_in_range(transport_peer(server.transport, server.peer).round_trip_ms, 60, 110);
}

TEST(counters_hold_the_udp_payload)
{
    connect_with((Faults){0});
    uint64_t before = transport_counters(server.transport).sent_bytes;
    stream_unreliable(0, 500);
    TransportCounters sender = transport_counters(server.transport);
    /* Each has a header of 8 bytes, and pings and their answers add a little. */
    assert_in_range(sender.sent_bytes - before, 500 * 108, 500 * 110);
    run_ms(STEP_MS);
    assert_int_equal(transport_counters(client.transport).received_bytes, sender.sent_bytes);
}

#define CONTRACT(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTRACT(nothing_is_sent_before_connecting_or_past_the_limits),
        CONTRACT(reliable_messages_arrive_once_and_in_order_on_a_bad_link),
        CONTRACT(unreliable_messages_survive_jitter_and_never_come_twice),
        CONTRACT(a_lost_reliable_message_is_late_and_holds_up_no_unreliable_one),
        CONTRACT(heavy_loss_drops_nobody),
        CONTRACT(a_goodbye_carries_its_reason_through_loss_and_frees_the_slot),
        CONTRACT(silence_times_out_at_both_ends),
        CONTRACT(a_stall_shorter_than_the_time_out_loses_nothing),
        CONTRACT(a_half_open_connection_gives_up_its_slot),
        CONTRACT(a_request_to_connect_is_repeated_four_times_a_second),
        CONTRACT(a_client_accepts_nobody),
        CONTRACT(the_wall_clock_may_step_an_hour_either_way),
        CONTRACT(counters_hold_the_udp_payload),
    };
    int failures = cmocka_run_group_tests_name("virtual", tests, NULL, NULL);
    on_sockets = true;
    return failures + cmocka_run_group_tests_name("udp", tests, NULL, NULL);
}
