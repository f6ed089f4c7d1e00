/* One address wants every slot or seat of our own server, and a client at another must still get
 * in. On the virtual network, and on loopback. */
#include <netinet/in.h>

#include "protocol/transport/enet/udp_transport.h"
#include "protocol/transport/virtual_network.h"
#include "server/match/match.h"
#include "tests/support/check.h"
#include "tests/support/puppet/puppet.h"

enum {
    SEATS = 32,
    CROWD = 140,
    PUPPETS_MAX = 256,
    CAP = 8,
    AT_ONCE_TICKS = 12, /* Less than it takes to repeat a request. */
    CROWD_IP = INADDR_LOOPBACK + 1,
    OTHER_IP = INADDR_LOOPBACK + 2,
};

typedef enum {
    STAYS,
    RECONNECTS,
    FREEZES_HALF_OPEN,
    FREEZES_AFTER_HELLO,
} Habit;

static bool on_sockets;
static struct {
    VirtualNetwork *network;
    Transport *transport;
    Match *match;
    uint64_t now_ns;
    Puppet puppets[PUPPETS_MAX];
    Habit habits[PUPPETS_MAX];
    int ages[PUPPETS_MAX];
    int count;
    bool crowd_is_banned;
} venue;

static Transport *open_transport(TransportOptions options)
{
    Error error;
    Transport *transport = on_sockets ? udp_transport_create(options, NULL, &error)
                                      : virtual_transport_create(venue.network, options);
    assert_non_null(transport);
    return transport;
}

static bool admits(void *context, Address address)
{
    (void)context;
    return !venue.crowd_is_banned || host_to_ipv4(address.host) != CROWD_IP;
}

static void open_venue(TransportOptions listening, const char *password)
{
    venue.network = virtual_network_create(1);
    listening.listen = true;
    listening.address.host = HOST_LOOPBACK;
    listening.peer_limit = match_peer_limit(SEATS);
    venue.transport = open_transport(listening);
    MatchOptions options = match_options_defaults();
    options.rotation[0] = (RoundSetup){"empty:24", true, MODE_DEATHMATCH};
    options.max_clients = SEATS;
    options.password = password;
    options.hooks.admits = admits;
    Error error;
    venue.match = match_create(&options, venue.transport, &error);
    assert_non_null(venue.match);
}

static int close_venue(void **state)
{
    (void)state;
    for (int i = 0; i < venue.count; i++) {
        transport_destroy(venue.puppets[i].transport);
    }
    match_destroy(venue.match);
    transport_destroy(venue.transport);
    virtual_network_destroy(venue.network);
    venue.count = 0;
    venue.crowd_is_banned = false;
    return 0;
}

static void dial(Puppet *puppet)
{
    puppet->dismissed = false;
    puppet_connect(puppet, transport_address(venue.transport), venue.now_ns);
    transport_flush(puppet->transport, venue.now_ns);
}

/* Returns the first. */
static Puppet *add(int count, uint32_t ip, PuppetManners manners, Habit habit)
{
    for (int i = 0; i < count; i++, venue.count++) {
        venue.habits[venue.count] = habit;
        venue.ages[venue.count] = 0;
        venue.puppets[venue.count] =
            (Puppet){.transport = open_transport(
                         (TransportOptions){.address.host = host_from_ipv4(ip), .peer_limit = 2}),
                     .manners = manners,
                     .hello = puppet_hello("Guest")};
        dial(&venue.puppets[venue.count]);
    }
    return &venue.puppets[venue.count - count];
}

static void run(int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        venue.now_ns += UINT64_C(1000000000) / TICK_HZ;
        for (int i = 0; i < venue.count; i++) {
            Puppet *puppet = &venue.puppets[i];
            Habit habit = venue.habits[i];
            const bool needs_cookie = on_sockets && venue.ages[i]++ < 2;
            if ((habit == FREEZES_HALF_OPEN && !needs_cookie) ||
                (habit == FREEZES_AFTER_HELLO && puppet->connected)) {
                continue;
            }
            puppet_update(puppet, venue.now_ns);
            if (puppet->dismissed && habit == RECONNECTS) {
                dial(puppet);
            }
        }
        match_tick(venue.match, venue.now_ns);
    }
}

static bool is_playing(const Puppet *puppet)
{
    return puppet->connected && puppet->snapshots > 0;
}

static Puppet *join(uint32_t ip, const char *password, Token token)
{
    Puppet *puppet = add(1, ip, PUPPET_JOINS, STAYS);
    puppet->password = password;
    puppet->hello.token = token;
    run(AT_ONCE_TICKS);
    return puppet;
}

static void assert_another_address_joins(const char *password)
{
    run(TICK_HZ / 2);
    const Puppet *honest = join(OTHER_IP, password, (Token){{0}});
    assert_true(is_playing(honest));
    run(2 * TICK_HZ);
    assert_true(is_playing(honest));
}

static void assert_refused(const Puppet *puppet, Refusal reason)
{
    assert_true(puppet->dismissed);
    assert_int_equal(puppet->dismissal, reason);
}

TEST(silent_connections_give_way)
{
    open_venue((TransportOptions){0}, NULL);
    add(CROWD, CROWD_IP, PUPPET_STAYS_MUTE, RECONNECTS);
    assert_another_address_joins(NULL);
}

TEST(half_open_connections_give_way)
{
    open_venue((TransportOptions){0}, NULL);
    add(CROWD, CROWD_IP, PUPPET_STAYS_MUTE, FREEZES_HALF_OPEN);
    assert_another_address_joins(NULL);
}

TEST(connections_that_linger_after_a_refusal_give_way)
{
    open_venue((TransportOptions){0}, NULL);
    venue.crowd_is_banned = true;
    add(CROWD, CROWD_IP, PUPPET_GREETS, FREEZES_AFTER_HELLO);
    assert_another_address_joins(NULL);
}

TEST(connections_that_lack_the_password_give_way)
{
    open_venue((TransportOptions){0}, "secret");
    add(CROWD, CROWD_IP, PUPPET_GREETS, RECONNECTS);
    assert_another_address_joins("secret");
}

TEST(stalled_downloads_give_way)
{
    open_venue((TransportOptions){0}, NULL);
    add(CROWD, CROWD_IP, PUPPET_GREETS, RECONNECTS);
    assert_another_address_joins(NULL);
}

TEST(seats_held_for_those_who_never_played_give_way)
{
    open_venue((TransportOptions){0}, NULL);
    add(SEATS, CROWD_IP, PUPPET_GREETS, FREEZES_AFTER_HELLO);
    run(11 * TICK_HZ);
    assert_int_equal(match_counters(venue.match).held_seats, SEATS);
    assert_another_address_joins(NULL);
}

TEST(silent_connections_from_many_addresses_give_way_in_turn_and_cost_no_player_a_slot)
{
    open_venue((TransportOptions){0}, NULL);
    const Puppet *player = join(CROWD_IP, NULL, (Token){{0}});
    for (uint32_t i = 1; i <= CROWD; i++) {
        add(1, OTHER_IP + i, PUPPET_STAYS_MUTE, STAYS);
    }
    run(TICK_HZ);
    assert_another_address_joins(NULL);
    assert_true(is_playing(player));
}

TEST(the_last_seat_is_taken_only_from_a_download_that_has_stalled)
{
    open_venue((TransportOptions){0}, NULL);
    add(SEATS - 1, CROWD_IP, PUPPET_JOINS, STAYS);
    const Puppet *loader = add(1, CROWD_IP, PUPPET_GREETS, STAYS);
    run(TICK_HZ);
    assert_refused(join(OTHER_IP, NULL, (Token){{0}}), REFUSAL_FULL);
    run(2 * TICK_HZ);
    assert_another_address_joins(NULL);
    assert_refused(loader, REFUSAL_FULL);
}

TEST(a_banned_address_takes_nobodys_seat)
{
    open_venue((TransportOptions){0}, NULL);
    venue.crowd_is_banned = true;
    add(SEATS, OTHER_IP, PUPPET_GREETS, STAYS);
    run(AT_ONCE_TICKS);
    assert_refused(join(CROWD_IP, NULL, (Token){{0}}), REFUSAL_BANNED);
    assert_int_equal(match_counters(venue.match).clients, SEATS);
}

TEST(a_crowd_from_one_address_joins_at_once_and_keeps_its_held_seats)
{
    open_venue((TransportOptions){.clients_per_host_limit = CAP, .own_machine_is_exempt = true},
               NULL);
    const Puppet *crowd = add(SEATS, CROWD_IP, PUPPET_JOINS, STAYS);
    run(AT_ONCE_TICKS);
    for (int i = 0; i < SEATS; i++) {
        assert_true(is_playing(&crowd[i]));
        puppet_disconnect(&crowd[i], REFUSAL_TOO_SLOW);
    }
    assert_refused(join(OTHER_IP, NULL, (Token){{0}}), REFUSAL_FULL);
}

TEST(the_cap_counts_held_seats_and_lets_their_players_return)
{
    open_venue((TransportOptions){.clients_per_host_limit = CAP}, NULL);
    const Puppet *crowd = add(CAP, CROWD_IP, PUPPET_JOINS, STAYS);
    run(AT_ONCE_TICKS);
    puppet_disconnect(crowd, REFUSAL_TOO_SLOW);
    assert_refused(join(CROWD_IP, NULL, (Token){{0}}), REFUSAL_ADDRESS_FULL);
    assert_true(is_playing(join(CROWD_IP, NULL, crowd->welcome.token)));
    assert_another_address_joins(NULL);
}

TEST(a_live_players_token_does_not_get_past_the_cap)
{
    open_venue((TransportOptions){.clients_per_host_limit = 1}, NULL);
    Puppet *first = join(CROWD_IP, NULL, (Token){{0}});
    Puppet *second = add(1, CROWD_IP, PUPPET_JOINS, STAYS);
    second->hello.token = first->welcome.token;
    for (int tick = 0; tick < TICK_HZ; tick++) {
        puppet_send_inputs(first, &(InputPacket){0});
        run(1);
    }
    assert_true(is_playing(first));
    assert_refused(second, REFUSAL_ADDRESS_FULL);
}

#define CASE(name) cmocka_unit_test_teardown(name, close_venue)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(silent_connections_give_way),
        CASE(half_open_connections_give_way),
        CASE(connections_that_linger_after_a_refusal_give_way),
        CASE(connections_that_lack_the_password_give_way),
        CASE(stalled_downloads_give_way),
        CASE(seats_held_for_those_who_never_played_give_way),
        CASE(silent_connections_from_many_addresses_give_way_in_turn_and_cost_no_player_a_slot),
        CASE(the_last_seat_is_taken_only_from_a_download_that_has_stalled),
        CASE(a_banned_address_takes_nobodys_seat),
        CASE(a_crowd_from_one_address_joins_at_once_and_keeps_its_held_seats),
        CASE(the_cap_counts_held_seats_and_lets_their_players_return),
        CASE(a_live_players_token_does_not_get_past_the_cap),
    };
    int failures = cmocka_run_group_tests_name("virtual", tests, NULL, NULL);
    on_sockets = true;
    return failures + cmocka_run_group_tests_name("loopback", tests, NULL, NULL);
}
