/* Ends of different releases tell the player which of them to update. The bare ENet hosts here
 * connect and listen as release 0.1 does. */
#include "protocol/transport/enet/udp_transport.h"
#include <enet/enet.h>

#include "tests/sim/net/rig/rig_puppet.h"
#include "tests/support/check.h"

enum { OLD_CLIENT_TOO_OLD = 3, OLD_SERVER_TOO_OLD = 4 };

static ENetHost *create_old_host(void)
{
    assert_int_equal(enet_initialize(), 0);
    ENetHost *host =
        enet_host_create(&(ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 0}, 1, 2, 0, 0);
    host->checksum = enet_crc32;
    return host;
}

static Transport *create_transport(bool listen)
{
    Error error;
    return udp_transport_create(
        (TransportOptions){listen, {HOST_LOOPBACK, 0}, .peer_limit = SESSION_PEER_LIMIT}, NULL,
        &error);
}

TEST(a_client_of_release_0_1_is_told_to_update_in_fewer_bytes_than_it_sent)
{
    Transport *server = create_transport(true);
    ENetHost *old = create_old_host();
    enet_host_connect(old, &(ENetAddress){old->address.host, transport_address(server).port}, 2, 0);
    ENetEvent event;
    enet_host_flush(old);
    assert_false(transport_poll(server, 1, &(TransportEvent){0}));
    assert_int_equal(enet_host_service(old, &event, 0), 1);
    assert_int_equal(event.type, ENET_EVENT_TYPE_DISCONNECT);
    assert_int_equal(event.data, OLD_CLIENT_TOO_OLD);
    assert_true(old->totalReceivedData < old->totalSentData);
    enet_host_destroy(old);
    transport_destroy(server);
}

TEST(a_server_of_release_0_1_ends_our_session_with_advice)
{
    ENetHost *old = create_old_host();
    Transport *transport = create_transport(false);
    Guest guest = {
        .session = session_create(&(SessionOptions){.server = {HOST_LOOPBACK, old->address.port}},
                                  transport, 0)};
    for (uint64_t tick = 1; tick < 10; tick++) {
        session_update(guest.session, tick * RIG_TICK_NS, (Input){0});
        enet_host_service(old, &(ENetEvent){0}, 0);
    }
    assert_int_equal(session_status(guest.session)->phase, SESSION_ENDED);
    assert_says(&guest, "the server runs an older version");
    session_destroy(guest.session);
    transport_destroy(transport);
    enet_host_destroy(old);
}

TEST(any_other_version_is_answered_whatever_follows_it)
{
    MatchOptions options = rig_options("empty:16");
    Rig *rig = rig_create(&options);
    for (int step = -1; step <= 1; step += 2) {
        Puppet puppet = {rig_add_transport(rig, PERFECT_LINK), .manners = PUPPET_HAS_NO_KEYS};
        puppet_connect(&puppet, transport_address(rig->transport), rig->now_ns);
        rig_run_with(rig, &puppet, 5);
        puppet_send_bytes(&puppet, CHANNEL_RELIABLE,
                          (uint8_t[]){(uint8_t)(PROTOCOL_VERSION + step), 0, 99}, 3);
        rig_run_with(rig, &puppet, 5);
        assert_int_equal(puppet.dismissal, step < 0 ? OLD_CLIENT_TOO_OLD : OLD_SERVER_TOO_OLD);
        transport_destroy(puppet.transport);
    }
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_of_release_0_1_is_told_to_update_in_fewer_bytes_than_it_sent),
        cmocka_unit_test(a_server_of_release_0_1_ends_our_session_with_advice),
        cmocka_unit_test(any_other_version_is_answered_whatever_follows_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
