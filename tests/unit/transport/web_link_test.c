#include <stdlib.h>
#include <string.h>

#include "protocol/transport/faults.h"
#include "protocol/transport/web_link.h"
#include "tests/support/check.h"

enum { ONE_WAY_MS = 40, STEP_MS = 10 };

typedef struct {
    Carrier carrier;
    size_t size;
    uint8_t bytes[16];
} Sent;

typedef struct {
    WebLink link;
    DelayQueue outgoing;
    int snapshots_sent[CARRIER_DATAGRAM + 1];
} End;

static End server, browser;
static uint64_t now_ns;
static bool loses_datagrams_down, browser_reads;

static void on_send(void *context, Carrier carrier, uint8_t header, const void *body, size_t size)
{
    End *end = context;
    Sent sent = {carrier, size + 1, {header}};
    memcpy(sent.bytes + 1, body, size);
    end->snapshots_sent[carrier] += size == 1;
    if (carrier != CARRIER_DATAGRAM || end != &server || !loses_datagrams_down) {
        delay_queue_push_copy(&end->outgoing, now_ns + ONE_WAY_MS * TRANSPORT_NS_PER_MS, &sent,
                              sizeof sent);
    }
}

static void deliver(End *from, End *to)
{
    TransportEvent event = {0};
    for (Sent *sent; (sent = delay_queue_pop(&from->outgoing, now_ns)) != NULL; free(sent)) {
        web_link_take(&to->link, now_ns, sent->carrier, sent->bytes, sent->size, &event);
    }
}

/* Returns whether the server still counts the browser as there. */
static bool run(int duration_ms)
{
    bool alive = true;
    memset(server.snapshots_sent, 0, sizeof server.snapshots_sent);
    for (int ms = 0; ms < duration_ms; ms += STEP_MS) {
        now_ns += STEP_MS * TRANSPORT_NS_PER_MS;
        deliver(&browser, &server);
        alive = web_link_maintain(&server.link, now_ns);
        web_link_send(&server.link, now_ns, CHANNEL_UNRELIABLE, "s", 1);
        if (browser_reads) {
            deliver(&server, &browser);
            web_link_maintain(&browser.link, now_ns);
            web_link_send(&browser.link, now_ns, CHANNEL_UNRELIABLE, "i", 1);
        }
    }
    return alive;
}

static void begin(bool has_channel)
{
    now_ns = 1000 * TRANSPORT_NS_PER_MS;
    End *const ends[] = {&server, &browser};
    for (int i = 0; i < 2; i++) {
        delay_queue_release(&ends[i]->outgoing);
        *ends[i] = (End){.link = web_link_make(on_send, ends[i], now_ns)};
        ends[i]->link.channel_is_open = has_channel;
    }
    loses_datagrams_down = false;
    browser_reads = true;
    run(1000);
}

TEST(snapshots_move_to_datagrams_fall_back_when_one_way_dies_and_return)
{
    begin(true);
    run(1000);
    assert_int_equal(server.snapshots_sent[CARRIER_DATAGRAM], 100);
    assert_int_equal(web_link_info(&server.link, now_ns).round_trip_ms, 2 * ONE_WAY_MS);
    loses_datagrams_down = true;
    run(1600);
    run(1000);
    assert_int_equal(server.snapshots_sent[CARRIER_IDLE_STREAM], 100);
    assert_string_equal(web_link_info(&server.link, now_ns).route, "websocket");
    loses_datagrams_down = false;
    run(500);
    assert_string_equal(web_link_info(&server.link, now_ns).route, "webrtc");
}

TEST(a_reader_that_stops_is_sent_half_a_second_of_snapshots_at_most)
{
    begin(false);
    browser_reads = false;
    run(5000);
    assert_in_range(server.snapshots_sent[CARRIER_IDLE_STREAM], 1, 50);
    browser_reads = true;
    run(200);
    run(1000);
    assert_int_equal(server.snapshots_sent[CARRIER_IDLE_STREAM], 100);
}

TEST(a_hidden_page_is_sent_four_snapshots_a_second_until_it_shows)
{
    for (int has_channel = 0; has_channel < 2; has_channel++) {
        const Carrier carrier = has_channel ? CARRIER_DATAGRAM : CARRIER_IDLE_STREAM;
        begin(has_channel);
        browser.link.is_hidden = true;
        run(ONE_WAY_MS);
        assert_true(run(30000));
        assert_int_equal(server.snapshots_sent[carrier], 120);
        browser.link.is_hidden = false;
        run(ONE_WAY_MS);
        run(1000);
        assert_int_equal(server.snapshots_sent[carrier], 100);
    }
}

TEST(silence_ends_it_at_the_time_out)
{
    begin(false);
    browser_reads = false;
    assert_true(run(TRANSPORT_TIMEOUT_MS));
    assert_false(run(ONE_WAY_MS + STEP_MS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_move_to_datagrams_fall_back_when_one_way_dies_and_return),
        cmocka_unit_test(a_reader_that_stops_is_sent_half_a_second_of_snapshots_at_most),
        cmocka_unit_test(a_hidden_page_is_sent_four_snapshots_a_second_until_it_shows),
        cmocka_unit_test(silence_ends_it_at_the_time_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
