#include <netinet/in.h>
#include <string.h>

#include "protocol/discovery/responder.h"
#include "protocol/discovery/server_directory.h"
#include "tests/support/check.h"

#define IP(a, b, c, d) ((uint32_t)(a) << 24 | (b) << 16 | (c) << 8 | (d))
#define MS UINT64_C(1000000)
#define START_NS (5000 * MS)

static const Advert attic = {"Attic", "manor", "heist", 3, 2, 32, true, false};

static void answer_from(Directory *directory, uint64_t server_id, Address from, uint64_t asked_ns,
                        uint64_t heard_ns)
{
    Responder responder = responder_make(server_id);
    DiscoveryDatagram query = directory_query(asked_ns);
    uint64_t token = 0;
    assert_true(responder_accept(&responder, from, query.bytes, query.size, 0, &token));
    DiscoveryDatagram answer = responder_answer(&responder, token, &attic);
    directory_hear(directory, from, answer.bytes, answer.size, heard_ns);
}

static bool is_answered(Responder *responder, uint32_t ip, uint64_t now_ns)
{
    DiscoveryDatagram query = advert_write_query(1);
    uint64_t token = 0;
    return responder_accept(responder, (Address){host_from_ipv4(ip), 9}, query.bytes, query.size,
                            now_ns, &token);
}

TEST(a_listing_holds_the_advert_and_the_round_trip)
{
    Directory directory = {0};
    answer_from(&directory, 7, (Address){host_from_ipv4(IP(10, 0, 0, 2)), 28716}, START_NS,
                START_NS + 12 * MS);
    const Listing *listing = &directory.listings[0];
    assert_int_equal(directory.count, 1);
    assert_int_equal(listing->ping_ms, 12);
    assert_int_equal(listing->address.port, 28716);
    assert_string_equal(listing->advert.name, "Attic");
    assert_string_equal(listing->advert.map, "manor");
    assert_string_equal(listing->advert.mode, "heist");
    assert_int_equal(listing->advert.players, 3);
    assert_int_equal(listing->advert.bots, 2);
    assert_int_equal(listing->advert.max_clients, 32);
    assert_true(listing->advert.needs_password);
}

TEST(each_interface_is_asked_at_its_own_broadcast_address)
{
    LanTargets targets = {0};
    lan_add_interface(&targets, IP(127, 0, 0, 1), IP(255, 0, 0, 0));
    lan_add_interface(&targets, IP(10, 8, 0, 6), IP(255, 255, 255, 255));
    lan_add_interface(&targets, IP(192, 168, 4, 20), IP(255, 255, 254, 0));
    lan_add_interface(&targets, IP(192, 168, 5, 21), IP(255, 255, 254, 0));
    const uint32_t expected[] = {IP(127, 0, 0, 1), IP(10, 8, 0, 6), IP(192, 168, 5, 255),
                                 IP(192, 168, 4, 20), IP(192, 168, 5, 21)};
    assert_int_equal(targets.count, 5);
    assert_memory_equal(targets.ips, expected, sizeof expected);
    assert_int_equal(targets.network_count, 1);
}

TEST(a_server_heard_on_three_networks_is_listed_once)
{
    Directory directory = {0};
    const uint32_t ips[] = {INADDR_LOOPBACK, IP(192, 168, 4, 20), IP(10, 8, 0, 6), INADDR_LOOPBACK};
    for (int i = 0; i < 4; i++) {
        answer_from(&directory, 7, (Address){host_from_ipv4(ips[i]), DEFAULT_PORT}, START_NS,
                    START_NS);
    }
    assert_int_equal(directory.count, 1);
    assert_int_equal(host_to_ipv4(directory.listings[0].address.host), IP(192, 168, 4, 20));
}

TEST(two_servers_on_one_machine_are_both_listed_but_a_restart_is_not)
{
    Directory directory = {0};
    answer_from(&directory, 7, (Address){HOST_LOOPBACK, DEFAULT_PORT}, START_NS, START_NS);
    answer_from(&directory, 8, (Address){HOST_LOOPBACK, DEFAULT_PORT + 1}, START_NS, START_NS);
    answer_from(&directory, 9, (Address){HOST_LOOPBACK, DEFAULT_PORT + 1}, START_NS, START_NS);
    assert_int_equal(directory.count, 2);
}

TEST(a_silent_server_leaves_the_list)
{
    Directory directory = {0};
    answer_from(&directory, 7, (Address){host_from_ipv4(1), 1}, START_NS, START_NS);
    answer_from(&directory, 8, (Address){host_from_ipv4(2), 1}, START_NS + 1000 * MS,
                START_NS + 1000 * MS);
    directory_forget_silent(&directory, START_NS + 4000 * MS);
    assert_int_equal(directory.count, 1);
    assert_int_equal(directory.listings[0].server_id, 8);
}

TEST(answers_to_no_recent_query_and_those_past_the_limit_are_ignored)
{
    Directory directory = {0};
    answer_from(&directory, 7, (Address){host_from_ipv4(1), 1}, START_NS + MS, START_NS);
    answer_from(&directory, 7, (Address){host_from_ipv4(1), 1}, START_NS - 4000 * MS, START_NS);
    assert_int_equal(directory.count, 0);
    for (uint32_t i = 0; i < 2 * DIRECTORY_LISTINGS_MAX; i++) {
        answer_from(&directory, i, (Address){host_from_ipv4(i), 1}, START_NS, START_NS);
    }
    assert_int_equal(directory.count, DIRECTORY_LISTINGS_MAX);
}

TEST(no_answer_is_larger_than_its_query_and_no_answer_is_answered)
{
    Responder responder = responder_make(7);
    DiscoveryDatagram query = advert_write_query(1);
    DiscoveryDatagram answer = responder_answer(&responder, 1, &attic);
    uint64_t token = 0;
    for (size_t size = 0; size <= query.size; size++) {
        bool accepted = responder_accept(&responder, (Address){host_from_ipv4(1), 1}, query.bytes,
                                         size, 0, &token);
        assert_int_equal(accepted, size == query.size);
    }
    assert_true(answer.size <= query.size);
    assert_false(advert_read_query(answer.bytes, sizeof answer.bytes, &token));
}

TEST(a_flood_from_one_address_is_limited_and_starves_nobody)
{
    Responder responder = responder_make(7);
    int answered = 0;
    for (uint64_t ms = 0; ms < 10000; ms++) {
        answered += is_answered(&responder, 1, START_NS + ms * MS);
        if (ms % 500 == 0) {
            assert_true(is_answered(&responder, 2, START_NS + ms * MS));
        }
    }
    assert_in_range(answered, 10 * RESPONDER_RATE_PER_ASKER, 11 * RESPONDER_RATE_PER_ASKER);
}

TEST(a_flood_from_many_addresses_is_limited)
{
    Responder responder = responder_make(7);
    int answered = 0;
    for (uint32_t i = 0; i < 100000; i++) {
        answered += is_answered(&responder, i, START_NS + i * MS / 10);
    }
    assert_in_range(answered, 10 * RESPONDER_RATE, 11 * RESPONDER_RATE);
}

TEST(a_cut_answer_is_refused_a_longer_one_is_read_and_its_text_is_cleaned)
{
    DiscoveryDatagram datagram = advert_write_answer(&(DiscoveryAnswer){1, 7, attic});
    DiscoveryAnswer answer;
    for (size_t size = 0; size <= sizeof datagram.bytes; size++) {
        assert_int_equal(advert_read_answer(datagram.bytes, size, &answer), size >= 173);
    }
    const size_t name_offset = 29;
    memset(datagram.bytes + name_offset, 'x', datagram.size - name_offset);
    datagram.bytes[name_offset] = 0x1B;
    datagram.bytes[name_offset + 2] = 0xC0;
    assert_true(advert_read_answer(datagram.bytes, datagram.size, &answer));
    assert_memory_equal(answer.advert.name, "x?x", 3);
    assert_int_equal(strlen(answer.advert.map), ADVERT_TEXT_BYTES - 1);
}

TEST(only_the_eight_default_ports_are_searched)
{
    assert_false(responder_port_is_searched(28714));
    assert_true(responder_port_is_searched(28715));
    assert_true(responder_port_is_searched(28722));
    assert_false(responder_port_is_searched(28723));
}

/* Release 0.1 ends its answer after 173 bytes, and later ones give their protocol there. */
TEST(a_server_of_another_release_is_listed_and_marked)
{
    DiscoveryDatagram datagram = advert_write_answer(&(DiscoveryAnswer){.advert = attic});
    DiscoveryAnswer read;
    assert_true(advert_read_answer(datagram.bytes, datagram.size, &read));
    assert_false(read.advert.other_release);
    assert_true(advert_read_answer(datagram.bytes, 173, &read) && read.advert.other_release);
    assert_string_equal(read.advert.name, "Attic");
    datagram.bytes[173]++;
    assert_true(advert_read_answer(datagram.bytes, datagram.size, &read));
    assert_true(read.advert.other_release);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listing_holds_the_advert_and_the_round_trip),
        cmocka_unit_test(each_interface_is_asked_at_its_own_broadcast_address),
        cmocka_unit_test(a_server_heard_on_three_networks_is_listed_once),
        cmocka_unit_test(two_servers_on_one_machine_are_both_listed_but_a_restart_is_not),
        cmocka_unit_test(a_silent_server_leaves_the_list),
        cmocka_unit_test(answers_to_no_recent_query_and_those_past_the_limit_are_ignored),
        cmocka_unit_test(no_answer_is_larger_than_its_query_and_no_answer_is_answered),
        cmocka_unit_test(a_flood_from_one_address_is_limited_and_starves_nobody),
        cmocka_unit_test(a_flood_from_many_addresses_is_limited),
        cmocka_unit_test(a_cut_answer_is_refused_a_longer_one_is_read_and_its_text_is_cleaned),
        cmocka_unit_test(only_the_eight_default_ports_are_searched),
        cmocka_unit_test(a_server_of_another_release_is_listed_and_marked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
