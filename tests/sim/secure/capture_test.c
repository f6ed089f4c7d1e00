/* Real datagrams, through a relay on loopback that keeps a copy of each. The clock is virtual. */
#define _GNU_SOURCE /* NOLINT: libc's name. For memmem. */

#include "protocol/transport/enet/udp_transport.h"
#include "shared/base/memory.h"
#include <enet/enet.h>
#include <stdlib.h>

#include "tests/sim/net/rig/rig.h"
#include "tests/support/check.h"

#define NAME "Evergreen Fox"
#define SERVER_NAME "The attic match"
#define CHAT "meet me at the exit"

enum { LINK_BYTES_MAX = 1200, CAPTURE_BYTES = 8 << 20 };

typedef struct {
    Transport *server, *client;
    Match *match;
    Session *session;
    ENetSocket relay;
    ENetAddress ends[2]; /* The server, and the client. */
    bool echoes;         /* It also repeats each datagram, and sends it back. */
    uint8_t *capture;
    size_t captured;
    size_t largest;
    uint64_t now_ns;
    bool heard_chat;
} Tap;

static void pump(Tap *tap)
{
    ENetAddress from;
    ENetBuffer buffer = {.data = tap->capture + tap->captured, .dataLength = 4096};
    for (int size; (size = enet_socket_receive(tap->relay, &from, &buffer, 1)) > 0;) {
        const bool from_server = from.port == tap->ends[0].port;
        tap->ends[!from_server] = from;
        tap->largest = (size_t)size > tap->largest ? (size_t)size : tap->largest;
        const ENetBuffer datagram = {.data = buffer.data, .dataLength = (size_t)size};
        for (int copy = 0; copy < (tap->echoes ? 3 : 1) && size <= LINK_BYTES_MAX; copy++) {
            enet_socket_send(tap->relay, copy < 2 ? &tap->ends[from_server] : &from, &datagram, 1);
        }
        tap->captured += (size_t)size;
        assert_true(tap->captured + buffer.dataLength < CAPTURE_BYTES);
        buffer.data = tap->capture + tap->captured;
    }
}

static void run(Tap *tap, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        tap->now_ns += RIG_TICK_NS;
        session_update(tap->session, tap->now_ns, (Input){0});
        pump(tap);
        match_tick(tap->match, tap->now_ns);
        pump(tap);
        for (ChatLine line; session_take_chat(tap->session, &line);) {
            tap->heard_chat |= strcmp(line.text, CHAT) == 0;
        }
    }
}

static Tap tap_open(MatchOptions options, bool echoes)
{
    Error error;
    TransportOptions local = {.address.host = HOST_LOOPBACK, .peer_limit = SESSION_PEER_LIMIT};
    Tap tap = {.client = udp_transport_create(local, NULL, &error),
               .echoes = echoes,
               .capture = malloc(CAPTURE_BYTES)};
    local.listen = true;
    tap.server = udp_transport_create(local, NULL, &error);
    options.name = SERVER_NAME;
    tap.match = match_create(&options, tap.server, &error);
    ENetAddress relay = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 0};
    tap.ends[0] = (ENetAddress){relay.host, transport_address(tap.server).port};
    tap.relay = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    enet_socket_set_option(tap.relay, ENET_SOCKOPT_NONBLOCK, 1);
    assert_true(enet_socket_bind(tap.relay, &relay) == 0 &&
                enet_socket_get_address(tap.relay, &relay) == 0);
    tap.session = session_create(
        &(SessionOptions){{HOST_LOOPBACK, relay.port}, NAME, .password = options.password},
        tap.client, 0);
    run(&tap, SECONDS(2));
    assert_int_equal(session_status(tap.session)->phase, SESSION_PLAYING);
    return tap;
}

static void tap_close(Tap *tap)
{
    session_destroy(tap->session);
    match_destroy(tap->match);
    transport_destroy(tap->client);
    transport_destroy(tap->server);
    enet_socket_destroy(tap->relay);
    free(tap->capture);
}

static bool holds(const Tap *tap, const void *bytes, size_t size)
{
    return memmem(tap->capture, tap->captured, bytes, size) != NULL;
}

TEST(a_whole_round_shows_no_name_chat_token_or_map_with_a_password_or_without)
{
    for (int locked = 0; locked < 2; locked++) {
        MatchOptions options = rig_options("manor");
        options.password = locked ? "open sesame" : NULL;
        options.tuning.round_length = 4;
        options.bots = 3;
        Tap tap = tap_open(options, false);
        session_say(tap.session, CHAT, false);
        run(&tap, SECONDS(3));
        assert_int_equal(world_round(match_world(tap.match))->phase, PHASE_RESULTS);
        assert_true(tap.heard_chat);

        assert_true(holds(&tap, "\xFF\xFFSC", 4)); /* The cookie's retry is in the clear. */
        const char *const secrets[] = {NAME, SERVER_NAME, CHAT, "open sesame", "manor"};
        for (int i = 0; i < COUNT_OF(secrets); i++) {
            assert_false(holds(&tap, secrets[i], strlen(secrets[i])));
        }
        assert_false(holds(&tap, session_status(tap.session)->token.bytes, 8));
        MapBlob map = map_blob_pack(world_map(match_world(tap.match)));
        for (size_t at = 0; at + 8 <= map.size; at += 4) {
            assert_false(holds(&tap, map.data + at, 8));
        }
        map_blob_release(&map);
        tap_close(&tap);
    }
}

TEST(a_large_map_and_a_crowd_pass_a_link_that_drops_what_is_over_1200_bytes)
{
    Tap tap = tap_open(rig_options("random:160"), false);
    const OwnState own = world_own_state(match_world(tap.match), 0);
    for (int i = 0; i < 600; i++) {
        Error error;
        world_spawn(match_world(tap.match),
                    &(Spawn){KIND_MARKER, .position = vec2_add(pawn_position(&own.pawn),
                                                               vec2_from_angle(0.3F, (float)i))},
                    &error);
    }
    run(&tap, SECONDS(1));
    assert_true(match_counters(tap.match).deferred_entities > 0);
    assert_true(session_view(tap.session, tap.now_ns)->entity_count > 600);
    assert_int_equal(session_stats(tap.session).snapshots_lost, 0);
    assert_in_range(tap.largest, LINK_BYTES_MAX - 40, LINK_BYTES_MAX);
    tap_close(&tap);
}

TEST(repeating_and_reflecting_every_datagram_lets_nobody_else_in)
{
    MatchOptions options = rig_options("empty:16");
    options.password = "open sesame";
    Tap tap = tap_open(options, true);
    run(&tap, SECONDS(3));
    assert_int_equal(session_status(tap.session)->phase, SESSION_PLAYING);
    assert_int_equal(match_counters(tap.match).joins, 1);
    assert_int_equal(session_stats(tap.session).snapshots_mismatched, 0);
    tap_close(&tap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_round_shows_no_name_chat_token_or_map_with_a_password_or_without),
        cmocka_unit_test(a_large_map_and_a_crowd_pass_a_link_that_drops_what_is_over_1200_bytes),
        cmocka_unit_test(repeating_and_reflecting_every_datagram_lets_nobody_else_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
