/* A whole client session, fed by a bad server. A bot plays from the Views that come out. */
#include "protocol/session/session.h"
#include "tests/support/puppet/puppet.h"

#include "protocol/messages/event_codec.h"
#include "protocol/messages/wire.h"
#include "protocol/snapshot/frame_delta.h"
#include "protocol/snapshot/own_row.h"
#include "protocol/snapshot/row_codec.h"
#include "protocol/snapshot/snapshot.h"
#include "shared/bot/bot.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/kit/venue.h"
#include "tests/fuzz/seeds/session.h"
#include "tests/fuzz/target.h"

enum {
    PARTS_MAX = 100,
    CONNECT_FRAMES = 6,
};

typedef struct {
    Puppet server;
    Session *session;
    Bot *bot;
    Input input;
    uint64_t now_ns;
    bool saw_entities;
} Rig;

static void show(Rig *rig)
{
    const SessionStatus *status = session_status(rig->session);
    expect_clean_text(status->text);
    expect_clean_text(status->server_name);
    expect_clean_text(status->motd);
    for (ChatLine line; session_take_chat(rig->session, &line);) {
        expect_clean_text(line.name);
        expect_clean_text(line.text);
    }
    const View *view = session_view(rig->session, rig->now_ns);
    if (view != NULL) {
        expect_sound_view(view);
        rig->saw_entities |= view->entity_count > 0;
        rig->input = bot_think(rig->bot, view);
    }
}

static void run_frame(Rig *rig, int ticks)
{
    transport_flush(rig->server.transport, rig->now_ns);
    rig->now_ns += (uint64_t)ticks * TICK_NS;
    session_update(rig->session, rig->now_ns, rig->input);
    show(rig);
    puppet_update(&rig->server, rig->now_ns);
}

static void send_bytes(Rig *rig, Channel channel, Bytes bytes)
{
    puppet_send_bytes(&rig->server, channel, bytes.data, (size_t)bytes.size);
}

static void send_map(Rig *rig, Bytes blob)
{
    Buffer packet = {0};
    MapOffer offer = {.size = max_int(blob.size, 1)};
    script_put_message(&packet, &(Message){.kind = MESSAGE_MAP_OFFER, .map_offer = offer});
    for (int sent = 0; sent < blob.size; sent += MAP_PIECE_BYTES) {
        Bytes piece = {blob.data + sent, min_int(blob.size - sent, MAP_PIECE_BYTES)};
        script_put_message(&packet, &(Message){.kind = MESSAGE_MAP_PIECE, .bytes = piece});
    }
    send_bytes(rig, CHANNEL_RELIABLE, script_bytes(&packet));
    buffer_release(&packet);
}

static void take_entities(Bytes part, Frame *frame)
{
    for (int last_slot = -1; part.size > 0;) {
        EntityState state;
        script_take(&part, &state, sizeof state);
        int slot = entity_id_slot(state.id);
        if (slot > last_slot && slot < ENTITY_SLOTS_MAX && state.id != ENTITY_NONE) {
            frame_add(frame, state.id, state.fields);
            last_slot = slot;
        }
    }
}

/* Mutating a snapshot's bits seldom yields an extreme value in a snapshot that still parses. */
static void send_state(Rig *rig, Bytes part)
{
    Tick tick;
    int32_t own_row[OWN_FIELD_COUNT];
    script_take(&part, &tick, sizeof tick);
    script_take(&part, own_row, sizeof own_row);
    Frame frame = {0};
    frame_reset(&frame, tick % WIRE_TICK_MAX, FIELD_COUNT);
    take_entities(part, &frame);

    uint8_t bytes[TRANSPORT_UNRELIABLE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    snapshot_head_write(&writer, (SnapshotHead){.tick = frame.tick});
    RowCodec own_codec = row_codec(schema_of_own_state());
    row_write(&writer, &own_codec, (RowBase){.tick = frame.tick}, own_row);
    frame_delta_write(&writer, schema_of_entities(), &(Frame){0}, &frame);
    snapshot_tail_write(&writer, (SnapshotTail){0});
    event_list_write(&writer, NULL, 0);
    send_bytes(rig, CHANNEL_UNRELIABLE, (Bytes){bytes, (int)bits_written_bytes(&writer)});
    frame_release(&frame);
}

static void wait_and_play(Rig *rig, Bytes part)
{
    int ticks = script_take_byte(&part);
    session_vote(rig->session, script_take_byte(&part));
    script_take(&part, &rig->input, sizeof rig->input);
    run_frame(rig, ticks);
}

static void act(Rig *rig, Bytes part)
{
    Action action = (Action)(script_take_byte(&part) % ACTION_COUNT);
    if (action == SEND_RELIABLE || action == SEND_UNRELIABLE) {
        send_bytes(rig, action == SEND_RELIABLE ? CHANNEL_RELIABLE : CHANNEL_UNRELIABLE, part);
    } else if (action == SEND_MAP) {
        send_map(rig, part);
    } else if (action == SEND_STATE) {
        send_state(rig, part);
    } else if (action == WAIT) {
        wait_and_play(rig, part);
    } else {
        puppet_disconnect(&rig->server, (Refusal)(1 + script_take_byte(&part) % UINT8_MAX));
    }
    run_frame(rig, action != SEND_RELIABLE);
}

bool target_run(Bytes input)
{
    VirtualNetwork *network = virtual_network_create(1);
    TransportOptions options = {.peer_limit = SESSION_PEER_LIMIT};
    Transport *client = virtual_transport_create(network, options);
    options.listen = true;
    Rig rig = {.server = {virtual_transport_create(network, options), .password = "secret"},
               .bot = bot_create(BRAIN_DEFAULT, SKILL_HARD, 1)};
    SessionOptions joining = {.server = transport_address(rig.server.transport),
                              .password = "secret"};
    rig.session = session_create(&joining, client, rig.now_ns);
    for (int i = 0; i < CONNECT_FRAMES; i++) {
        run_frame(&rig, 1);
    }
    Bytes part;
    for (int i = 0; i < PARTS_MAX && script_next(&input, &part); i++) {
        act(&rig, part);
    }
    bool is_playing = session_status(rig.session)->phase == SESSION_PLAYING &&
                      session_stats(rig.session).snapshots_mismatched == 0;
    bot_destroy(rig.bot);
    session_destroy(rig.session);
    transport_destroy(client);
    transport_destroy(rig.server.transport);
    virtual_network_destroy(network);
    return is_playing && rig.saw_entities;
}
