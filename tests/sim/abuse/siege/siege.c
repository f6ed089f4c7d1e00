#include "tests/sim/abuse/siege/siege.h"

#include <stdlib.h>

#include "protocol/transport/enet/udp_transport.h"
#include "shared/base/memory.h"

enum {
    JOIN_TICKS = TICK_HZ / 2,
    NEWCOMER = SIEGE_ATTACKERS_MAX - 1,
    SNAPSHOT_LAG_TICKS_MAX = 2,
    FORGET_TICKS = (MATCH_SEAT_HOLD_S + TRANSPORT_TIMEOUT_MS / 1000 + 2) * TICK_HZ,
};

static Transport *create_transport(const Siege *siege, TransportOptions options)
{
    if (siege->network != NULL) {
        return virtual_transport_create(siege->network, options);
    }
    options.address.host = HOST_LOOPBACK;
    Error error;
    Transport *transport = udp_transport_create(options, NULL, &error);
    assert_non_null(transport);
    return transport;
}

static Transport *create_client_transport(const Siege *siege)
{
    return create_transport(siege, (TransportOptions){.peer_limit = SESSION_PEER_LIMIT});
}

static void update_player(SiegePlayer *player, uint64_t now_ns)
{
    session_update(player->session, now_ns, (Input){0});
    for (ChatLine line; session_take_chat(player->session, &line);) {
        player->chat_lines++;
    }
}

static void assert_undisturbed(const SiegePlayer *player, Tick now)
{
    assert_int_equal(session_status(player->session)->phase, SESSION_PLAYING);
    SessionStats stats = session_stats(player->session);
    assert_int_equal(stats.snapshots_lost, 0);
    assert_int_equal(stats.snapshots_mismatched, 0);
    assert_int_equal(stats.reconnections, 0);
    assert_in_range(now - stats.newest_tick, 0, SNAPSHOT_LAG_TICKS_MAX);
}

static void assert_bounded(Siege *siege)
{
    for (PeerId peer = 0; peer < transport_peer_limit(siege->transport); peer++) {
        size_t queued = transport_peer(siege->transport, peer).queued_reliable_bytes;
        if (queued > siege->most_queued_bytes) {
            siege->most_queued_bytes = queued;
        }
    }
    assert_in_range(siege->most_queued_bytes, 0, SIEGE_QUEUED_BYTES_MAX);
    MatchCounters counters = match_counters(siege->match);
    assert_in_range(counters.clients + counters.held_seats, 0, SIEGE_CLIENTS_MAX);
    assert_in_range(counters.entities, 0, 4 * SIEGE_CLIENTS_MAX);
    assert_int_equal(counters.violations, 0);
}

static void run_tick(Siege *siege)
{
    siege->now_ns += UINT64_C(1000000000) / TICK_HZ;
    for (int i = 0; i < SIEGE_ATTACKERS_MAX; i++) {
        if (siege->attackers[i].transport != NULL && !siege->frozen[i]) {
            puppet_update(&siege->attackers[i], siege->now_ns);
        }
    }
    for (int i = 0; i < SIEGE_PLAYERS; i++) {
        update_player(&siege->players[i], siege->now_ns);
        if (siege->has_begun) {
            assert_undisturbed(&siege->players[i], world_tick(match_world(siege->match)));
        }
    }
    match_tick(siege->match, siege->now_ns);
    assert_bounded(siege);
}

void siege_run(Siege *siege, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        run_tick(siege);
    }
}

Siege *siege_start(SiegeNetwork network)
{
    Siege *siege = NEW(Siege);
    siege->network = network == SIEGE_VIRTUAL ? virtual_network_create(1) : NULL;
    siege->transport = create_transport(
        siege,
        (TransportOptions){.listen = true, .peer_limit = match_peer_limit(SIEGE_CLIENTS_MAX)});
    MatchOptions options = match_options_defaults();
    options.rotation[0] = (RoundSetup){"empty:24", true, MODE_DEATHMATCH};
    options.rotation_count = 1;
    options.max_clients = SIEGE_CLIENTS_MAX;
    options.check_invariants = true;
    Error error;
    siege->match = match_create(&options, siege->transport, &error);
    assert_non_null(siege->match);

    SessionOptions joining = {.server = transport_address(siege->transport), .name = "Honest"};
    for (int i = 0; i < SIEGE_PLAYERS; i++) {
        SiegePlayer *player = &siege->players[i];
        player->transport = create_client_transport(siege);
        player->session = session_create(&joining, player->transport, siege->now_ns);
    }
    siege_run(siege, JOIN_TICKS);
    siege->has_begun = true;
    return siege;
}

Puppet *siege_attack(Siege *siege, int number, PuppetManners manners)
{
    Puppet *attacker = &siege->attackers[number];
    Transport *transport =
        attacker->transport != NULL ? attacker->transport : create_client_transport(siege);
    *attacker =
        (Puppet){.transport = transport, .manners = manners, .hello = puppet_hello("Attacker")};
    puppet_connect(attacker, transport_address(siege->transport), siege->now_ns);
    transport_flush(attacker->transport, siege->now_ns);
    return attacker;
}

Puppet *siege_infiltrate(Siege *siege, int number)
{
    Puppet *attacker = siege_attack(siege, number, PUPPET_JOINS);
    siege_run(siege, JOIN_TICKS);
    assert_true(attacker->snapshots > 0);
    return attacker;
}

int siege_connections(const Siege *siege)
{
    int count = 0;
    for (PeerId peer = 0; peer < transport_peer_limit(siege->transport); peer++) {
        count += transport_peer(siege->transport, peer).address.port != 0;
    }
    return count;
}

static bool holds_only_the_players(const Siege *siege)
{
    MatchCounters counters = match_counters(siege->match);
    return counters.clients == SIEGE_PLAYERS && counters.held_seats == 0 &&
           siege_connections(siege) == SIEGE_PLAYERS;
}

void siege_lift(Siege *siege)
{
    /* Their sockets stay open, so that no other test is given a port that the server sends to. */
    for (int i = 0; i < SIEGE_ATTACKERS_MAX; i++) {
        siege->frozen[i] = true;
    }
    for (int tick = 0; tick < FORGET_TICKS && !holds_only_the_players(siege); tick++) {
        run_tick(siege);
    }
    assert_true(holds_only_the_players(siege));
    siege->frozen[NEWCOMER] = false;
    siege_infiltrate(siege, NEWCOMER);

    for (int i = 0; i < SIEGE_PLAYERS; i++) {
        session_destroy(siege->players[i].session);
        transport_destroy(siege->players[i].transport);
    }
    for (int i = 0; i < SIEGE_ATTACKERS_MAX; i++) {
        transport_destroy(siege->attackers[i].transport);
    }
    match_destroy(siege->match);
    transport_destroy(siege->transport);
    if (siege->network != NULL) {
        virtual_network_destroy(siege->network);
    }
    free(siege);
}
