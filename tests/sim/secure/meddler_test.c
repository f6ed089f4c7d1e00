/* Someone on the path meddles with one packet of a player's connection: each packet in turn, both
 * ways, in the handshake and in play. They are past the transport's own checks, as anyone who can
 * read its headers is. */
#include "shared/base/memory.h"
#include "tests/sim/net/rig/rig_puppet.h"
#include "tests/support/check.h"
#include <stdlib.h>

enum { PACKETS_TRIED = 9, KEPT_MAX = 64 };

typedef enum {
    ALTER,
    CUT,
    REPLAY,
    REPLAY_EARLIER,
    REORDER,
    REFLECT,
    SAY_LEFT,
    SAY_KICKED,
    TRICK_COUNT
} Trick;

typedef struct {
    bool upward; /* To the server. */
    Channel channel;
    size_t size;
    uint8_t bytes[MESSAGE_BYTES_MAX + 32];
} Packet;

typedef struct {
    Transport base;
    Transport *inner;
    PeerId peer;
    Trick trick;
    int countdown; /* Of reliable packets, or of unreliable ones. */
    Channel channel;
    Packet first[CHANNEL_COUNT][2];
    Packet held;
    Packet inbox[KEPT_MAX];
    int inbox_count;
    int inbox_taken;
    bool says_kicked;
} Meddler;

static void deliver(Meddler *self, const Packet *packet)
{
    if (packet->size > 0 && packet->upward) {
        transport_send(self->inner, self->peer, packet->channel, packet->bytes, packet->size);
    } else if (packet->size > 0) {
        self->inbox[self->inbox_count++ % KEPT_MAX] = *packet;
    }
}

static void play_trick(Meddler *self, Packet packet)
{
    if (self->trick == REORDER) {
        self->held = packet;
        return;
    }
    packet.bytes[packet.size / 2] ^= self->trick == ALTER;
    packet.size -= self->trick == CUT;
    deliver(self,
            self->trick == REPLAY_EARLIER ? &self->first[packet.channel][packet.upward] : &packet);
    packet.upward ^= self->trick == REFLECT;
    if (self->trick == REPLAY || self->trick == REFLECT) {
        deliver(self, &packet);
    } else if (self->trick >= SAY_LEFT) {
        transport_disconnect(self->inner, self->peer, REFUSAL_LEFT);
        self->says_kicked = self->trick == SAY_KICKED;
    }
}

static void carry(Meddler *self, bool upward, Channel channel, const void *data, size_t size)
{
    Packet packet = {upward, channel, .size = size};
    memcpy(packet.bytes, data, size);
    if (self->first[channel][upward].size == 0) {
        self->first[channel][upward] = packet;
    }
    if (channel == self->channel && self->countdown-- == 0) {
        play_trick(self, packet);
        return;
    }
    deliver(self, &packet);
    if (self->held.upward == upward && self->held.channel == channel) {
        deliver(self, &self->held);
        self->held.size = 0;
    }
}

static bool meddler_poll(Transport *transport, TransportEvent *event)
{
    Meddler *self = (Meddler *)transport;
    while (self->inbox_taken == self->inbox_count && !self->says_kicked) {
        const bool any = transport_poll(self->inner, transport->now_ns, event);
        transport->counters = transport_counters(self->inner);
        if (!any || event->kind != TRANSPORT_RECEIVED) {
            return any;
        }
        carry(self, false, event->channel, event->data, event->size);
    }
    if (self->inbox_taken == self->inbox_count) {
        self->says_kicked = false;
        *event = (TransportEvent){TRANSPORT_DISCONNECTED, self->peer, .reason = REFUSAL_KICKED};
        return true;
    }
    const Packet *packet = &self->inbox[self->inbox_taken++ % KEPT_MAX];
    *event = (TransportEvent){TRANSPORT_RECEIVED, self->peer, packet->channel, packet->bytes,
                              .size = packet->size};
    return true;
}

static bool meddler_send(Transport *transport, PeerId peer, Channel channel, const void *data,
                         size_t size)
{
    (void)peer;
    carry((Meddler *)transport, true, channel, data, size);
    return true;
}

static PeerId meddler_connect(Transport *transport, Address address)
{
    Meddler *self = (Meddler *)transport;
    self->held.size = 0;
    return self->peer = transport_connect(self->inner, address, transport->now_ns);
}

static void meddler_flush(Transport *transport)
{
    transport_flush(((Meddler *)transport)->inner, transport->now_ns);
}

static void meddler_disconnect(Transport *transport, PeerId peer, uint32_t reason)
{
    transport_disconnect(((Meddler *)transport)->inner, peer, reason);
}

static PeerInfo meddler_peer(const Transport *transport, PeerId peer)
{
    return transport_peer(((const Meddler *)transport)->inner, peer);
}

static void meddler_destroy(Transport *transport)
{
    transport_destroy(((Meddler *)transport)->inner);
    free(transport);
}

static const TransportBackend backend = {meddler_destroy,     meddler_connect, meddler_poll,
                                         meddler_send,        meddler_flush,   meddler_disconnect,
                                         .peer = meddler_peer};

/* The player walks east and stops, so that their old inputs would move them. Then the link drops if
 * `rejoins`, and the trick is played on the packets that follow. */
static void assert_harmless(Trick trick, Channel channel, int packet, bool rejoins)
{
    MatchOptions options = rig_options("empty:16");
    options.password = "open sesame";
    Rig *rig = rig_create(&options);
    Meddler *meddler = NEW(Meddler);
    meddler->inner = rig_add_transport(rig, PERFECT_LINK);
    meddler->base = (Transport){&backend, .options = meddler->inner->options};
    meddler->countdown = -1;
    Guest *guest =
        rig_add_guest_on(rig, (SessionOptions){.password = options.password}, &meddler->base);
    input_set_move(&guest->input, vec2(1, 0));
    rig_run(rig, 25);
    guest->input = (Input){0};
    rig_run(rig, 15);
    const SessionStatus before = *session_status(guest->session);
    const OwnState own = rig_own_state(rig, guest);

    meddler->trick = trick;
    meddler->channel = channel;
    meddler->countdown = packet;
    if (rejoins) {
        transport_disconnect(meddler->inner, meddler->peer, REFUSAL_LEFT);
        meddler->says_kicked = true;
    }
    for (int tick = 0; tick < SECONDS(17); tick++) {
        if (tick % 20 == 0 && tick < SECONDS(4)) {
            session_say(guest->session, "hello", false);
        }
        rig_run(rig, 1);
        const OwnState now = world_own_state(match_world(rig->match), before.seat);
        assert_true(now.body != own.body || now.pawn.x_mm == own.pawn.x_mm);
    }
    assert_true(meddler->countdown < 0);
    if (session_status(guest->session)->phase != SESSION_PLAYING) {
        fail_msg("trick %d on packet %d: %s", trick, packet, session_status(guest->session)->text);
    }
    assert_true(token_equal(session_status(guest->session)->token, before.token));
    assert_int_equal(match_counters(rig->match).joins, 1);
    assert_true(rejoins || channel == CHANNEL_RELIABLE || trick >= SAY_LEFT ||
                match_counters(rig->match).rejoins == 0);
    rig_destroy(rig);
}

TEST(no_trick_in_a_handshake_costs_the_seat)
{
    for (Trick trick = 0; trick < TRICK_COUNT; trick++) {
        for (int packet = 0; packet < PACKETS_TRIED; packet++) {
            assert_harmless(trick, CHANNEL_RELIABLE, packet, true);
        }
    }
}

TEST(no_trick_in_play_moves_the_pawn_or_costs_the_seat)
{
    for (Trick trick = 0; trick < TRICK_COUNT; trick++) {
        for (int packet = 0; packet < 4; packet++) {
            assert_harmless(trick, (Channel)(packet / 2), packet % 2, false);
        }
    }
}

TEST(a_recorded_handshake_gets_nobody_in)
{
    MatchOptions options = rig_options("empty:16");
    options.password = "open sesame";
    Rig *rig = rig_create(&options);
    Handshake client;
    Handshake server;
    HandshakeMessage steps[2] = {handshake_begin(&client, ROLE_CLIENT, options.password)};
    handshake_begin(&server, ROLE_SERVER, options.password);
    const HandshakeMessage offer = handshake_take(&server, steps[0].bytes, steps[0].size);
    steps[1] = handshake_take(&client, offer.bytes, offer.size);
    handshake_take(&server, steps[1].bytes, steps[1].size);
    assert_int_equal(server.step, HANDSHAKE_DONE);

    Puppet thief = {rig_add_transport(rig, PERFECT_LINK), .manners = PUPPET_HAS_NO_KEYS};
    puppet_connect(&thief, transport_address(rig->transport), rig->now_ns);
    rig_run_with(rig, &thief, 5);
    for (int i = 0; i < 2; i++) {
        puppet_send_bytes(&thief, CHANNEL_RELIABLE, steps[i].bytes, steps[i].size);
        rig_run_with(rig, &thief, 5);
    }
    assert_int_equal(thief.dismissal, REFUSAL_PASSWORD_WRONG);
    transport_destroy(thief.transport);
    rig_destroy(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_trick_in_a_handshake_costs_the_seat),
        cmocka_unit_test(no_trick_in_play_moves_the_pawn_or_costs_the_seat),
        cmocka_unit_test(a_recorded_handshake_gets_nobody_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
