#include "protocol/session/session.h"
#include "protocol/secure/secure_transport.h"
#include "protocol/session/local_player.h"
#include "protocol/session/server_link.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include <stdlib.h>
#include <string.h>

/* While no tick comes due, the server still hears this often that we are alive. */
#define HEARTBEAT_NS UINT64_C(100000000)

enum { LOSS_MEMORY_SNAPSHOTS = 120 };

typedef struct {
    MapOffer offer;
    uint8_t *data;
    int received;
} MapDownload;

typedef struct {
    ChatLine lines[SESSION_CHAT_LINES_KEPT];
    uint64_t added;
    uint64_t taken;
} ChatQueue;

struct Session {
    SessionHooks hooks;
    SessionStatus status;
    SessionStats stats;
    ServerLink link;
    SecureEndpoint *security;
    Hello hello;
    MapDownload download;
    MapCache *maps;
    SnapshotReceiver *snapshots;
    Replica *replica;
    LocalPlayer *player;
    uint64_t sent_ns;
    ChatQueue chat;
    Ballot ballot;
    int own_vote;
    Tick ready_again_tick;
    AdminLink admin;
    char reply[SESSION_REPLY_BYTES];
    size_t reply_length; /* Of one that is still coming. */
    bool has_reply;
};

static void count_snapshot(Session *session, Tick tick)
{
    Tick last;
    const bool had_one = local_player_newest_snapshot(session->player, &last);
    if (!had_one) {
        link_start_playing(&session->link);
    }
    SessionStats *stats = &session->stats;
    const uint64_t lost = had_one ? tick - last - 1 : 0;
    stats->snapshots_received++;
    stats->snapshots_lost += lost;
    stats->newest_tick = tick;
    const float share = minf((float)(lost + 1) / LOSS_MEMORY_SNAPSHOTS, 1);
    stats->loss_percent = lerpf(stats->loss_percent, 100 * (float)lost / (float)(lost + 1), share);
}

static void take_snapshot(Session *session, const uint8_t *data, size_t size)
{
    if (!session->link.has_map) {
        return;
    }
    Snapshot snapshot;
    const SnapshotResult result = snapshot_receive(session->snapshots, data, size, &snapshot);
    session->stats.snapshots_mismatched += result == SNAPSHOT_MISMATCHED;
    if (result != SNAPSHOT_ACCEPTED) {
        return;
    }
    count_snapshot(session, snapshot.frame->tick);
    const SessionHooks *hooks = &session->hooks;
    SessionStats *stats = &session->stats;
    if (local_player_take_snapshot(session->player, &snapshot, &stats->prediction_error_m)) {
        stats->predictions++;
        stats->prediction_error_total_m += stats->prediction_error_m;
        if (hooks->on_prediction != NULL) {
            hooks->on_prediction(hooks->context, stats->prediction_error_m);
        }
    }
    replica_add_frame(session->replica, snapshot.frame, snapshot.partial);
    for (int i = 0; i < snapshot.event_count; i++) {
        replica_add_event(session->replica, &snapshot.events[i]);
    }
    if (hooks->on_snapshot != NULL) {
        hooks->on_snapshot(hooks->context, snapshot.frame, &snapshot.own);
    }
}

static void take_welcome(Session *session, const Welcome *welcome)
{
    const bool is_new_connection = !session->link.admitted;
    session->stats.reconnections += is_new_connection && session->link.was_admitted;
    session->hello.spectate = welcome->seat == SEAT_NONE;
    session->link.admitted = true;
    session->link.was_admitted = true;
    session->status.seat = welcome->seat;
    session->status.token = welcome->token;
    memcpy(session->status.server_name, welcome->server_name, SERVER_NAME_BYTES);
    memcpy(session->status.motd, welcome->motd, MOTD_BYTES);
    session->own_vote = -1;
    replica_reset_roster(session->replica, welcome->seat + 1);
    if (is_new_connection) {
        session->reply_length = 0;
        admin_link_resume(&session->admin);
    }
}

static void show_download(Session *session, float progress)
{
    session->status.progress = progress;
    link_progress(&session->link, SESSION_DOWNLOADING, "Downloading the map: %d%%",
                  (int)(progress * 100));
}

static void take_map_offer(Session *session, const MapOffer *offer)
{
    session->link.has_map = false;
    session->link.downloading = true;
    snapshot_receiver_restart(session->snapshots, offer->first_tick);
    free(session->download.data);
    session->download = (MapDownload){.offer = *offer, .data = NEW_ARRAY(uint8_t, offer->size)};
    show_download(session, 0);
}

static void load_map(Session *session)
{
    MapDownload *download = &session->download;
    const MapHash hash = map_blob_hash(download->data, (size_t)download->received);
    Error error = {"its hash is wrong"};
    SharedMap *map = memcmp(hash.bytes, download->offer.hash.bytes, MAP_HASH_BYTES) == 0
                         ? map_cache_unpack(session->maps, hash, download->data,
                                            (size_t)download->received, &error)
                         : NULL;
    free(download->data);
    download->data = NULL;
    ServerLink *link = &session->link;
    link->downloading = false;
    if (map == NULL) {
        link_end(link, REFUSAL_BAD_MAP, error.text);
        return;
    }
    replica_set_map(session->replica, map);
    local_player_reset(session->player);
    link->has_map = true;
    link->heard_ns = link->now_ns;
    link_progress(link, SESSION_DOWNLOADING, "Waiting for the match to go on");
    link_send(link, &(Message){.kind = MESSAGE_READY, .ready_serial = download->offer.serial});
}

static bool take_map_piece(Session *session, Bytes piece)
{
    MapDownload *download = &session->download;
    if (!session->link.downloading || piece.size > download->offer.size - download->received) {
        return false;
    }
    memcpy(download->data + download->received, piece.data, (size_t)piece.size);
    download->received += piece.size;
    show_download(session, (float)download->received / (float)download->offer.size);
    if (download->received == download->offer.size) {
        load_map(session);
    }
    return true;
}

static void take_chat(ChatQueue *chat, const ChatLine *line)
{
    chat->lines[chat->added++ % SESSION_CHAT_LINES_KEPT] = *line;
    chat->taken += chat->added - chat->taken > SESSION_CHAT_LINES_KEPT;
}

static bool take_once_admitted(Session *session, const Message *message)
{
    switch (message->kind) {
    case MESSAGE_WELCOME: /* The host has moved us to the spectators. */
        if (message->welcome.seat != SEAT_NONE || session->status.seat == SEAT_NONE) {
            return false;
        }
        take_welcome(session, &message->welcome);
        return true;
    case MESSAGE_FAREWELL:
        memcpy(session->link.farewell, message->farewell, sizeof message->farewell);
        return true;
    case MESSAGE_MAP_OFFER:
        take_map_offer(session, &message->map_offer);
        return true;
    case MESSAGE_MAP_PIECE:
        return take_map_piece(session, message->bytes);
    case MESSAGE_CHAT:
        take_chat(&session->chat, &message->chat);
        return true;
    case MESSAGE_BALLOT:
        session->ballot = message->ballot;
        session->own_vote = message->ballot.open ? session->own_vote : -1;
        return true;
    case MESSAGE_PAUSE:
        session->status.paused = message->paused;
        return true;
    case MESSAGE_SPECTATOR_DELAY:
        session->status.spectator_delay = message->spectator_delay;
        return true;
    case MESSAGE_INVITATION:
        session->status.invitation = message->invitation;
        return true;
    case MESSAGE_SIGNAL:
        transport_give_signal(session->link.transport, session->link.peer, &message->signal);
        return true;
    case MESSAGE_STILL:
        take_snapshot(session, message->bytes.data, (size_t)message->bytes.size);
        return true;
    default:
        return admin_link_take(&session->admin, message) ||
               replica_apply(session->replica, message);
    }
}

/* False if the message has no place here. */
static bool take_message(Session *session, const Message *message)
{
    if (session->link.admitted) {
        return take_once_admitted(session, message);
    }
    if (message->kind == MESSAGE_WELCOME) {
        take_welcome(session, &message->welcome);
        return true;
    }
    return false;
}

/* A malformed one ends the session. */
static void take_messages(Session *session, const uint8_t *data, size_t size)
{
    BitReader reader = bit_reader(data, size);
    Message message;
    bool sound = true;
    while (sound && session->link.connected && message_read(&reader, &message)) {
        sound = take_message(session, &message);
    }
    if (!sound || reader.failed) {
        link_end(&session->link, REFUSAL_BAD_MESSAGE, NULL);
    }
}

static void send_for_admin(void *context, const Message *message)
{
    Session *session = context;
    if (session->link.admitted) {
        link_send(&session->link, message);
    }
}

static void take_reply(void *context, const char *text, size_t length, bool is_last)
{
    Session *session = context;
    const size_t room = sizeof session->reply - 1 - session->reply_length;
    const size_t kept = length < room ? length : room;
    memcpy(session->reply + session->reply_length, text, kept);
    session->reply[session->reply_length + kept] = '\0';
    session->reply_length = is_last ? 0 : session->reply_length + kept;
    session->has_reply = is_last;
}

Session *session_create(const SessionOptions *options, Transport *transport, uint64_t now_ns)
{
    Session *session = NEW(Session);
    session->hooks = options->hooks;
    session->maps = options->maps;
    session->admin = (AdminLink){session, send_for_admin, take_reply, .phase = ADMIN_LOGGED_OUT};
    session->status.seat = SEAT_NONE;
    session->status.token = options->token;
    session->status.server = options->server;
    session->hello.spectate = options->spectate;
    text_copy(session->hello.name, NAME_BYTES, options->name != NULL ? options->name : "");
    session->security = secure_endpoint_create(options->password, (SecureHooks){0});
    session->snapshots = snapshot_receiver_create();
    session->replica = replica_create();
    session->own_vote = -1;
    session->player = local_player_create(session->replica, &session->status);
    session->link = link_open(secure_transport_create(session->security, transport),
                              &session->status, options->patient, now_ns);
    return session;
}

void session_destroy(Session *session)
{
    if (session == NULL) {
        return;
    }
    free(session->download.data);
    local_player_destroy(session->player);
    snapshot_receiver_destroy(session->snapshots);
    replica_destroy(session->replica);
    transport_destroy(session->link.transport);
    secure_endpoint_destroy(session->security);
    admin_link_release(&session->admin);

    free(session);
}

void session_leave(Session *session, uint64_t now_ns)
{
    session->link.now_ns = now_ns;
    if (session->status.phase != SESSION_ENDED) {
        link_end(&session->link, REFUSAL_LEFT, NULL);
    }
    transport_flush(session->link.transport, now_ns);
}

static void receive(Session *session)
{
    TransportEvent event;
    while (link_poll(&session->link, &event)) {
        if (event.kind == TRANSPORT_CONNECTED) {
            Message message = {.kind = MESSAGE_HELLO, .hello = session->hello};
            message.hello.token = session->status.token;

            link_send(&session->link, &message);
        } else if (event.channel == CHANNEL_RELIABLE) {
            take_messages(session, event.data, event.size);
        } else {
            take_snapshot(session, event.data, event.size);
        }
    }
}

static void send_inputs(Session *session)
{
    const ServerLink *link = &session->link;
    InputPacket packet = {0};
    packet.has_snapshot = snapshot_receiver_newest(session->snapshots, &packet.snapshot_tick);
    if (link->has_map) {
        local_player_gather_inputs(session->player, &packet);
    }
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    input_packet_write(&writer, &packet);
    transport_send(link->transport, link->peer, CHANNEL_UNRELIABLE, bytes,
                   bits_written_bytes(&writer));
    session->sent_ns = link->now_ns;
}

static void carry_signal(ServerLink *link)
{
    Signal signal;
    if (link->admitted && transport_take_signal(link->transport, link->peer, &signal)) {
        link_send(link, &(Message){.kind = MESSAGE_SIGNAL, .signal = signal});
    }
}

void session_update(Session *session, uint64_t now_ns, Input input)
{
    ServerLink *link = &session->link;
    link->now_ns = now_ns;
    receive(session);
    carry_signal(link);
    const bool has_news = link->has_map && local_player_update(session->player, now_ns, input,
                                                               link_round_trip_ms(link));
    if (link->admitted && (has_news || now_ns - session->sent_ns >= HEARTBEAT_NS)) {
        send_inputs(session);
    }
    transport_flush(link->transport, now_ns);
}

void session_set_hidden(Session *session, bool is_hidden)
{
    session->status.is_hidden = is_hidden;
}

const View *session_view(Session *session, uint64_t now_ns)
{
    SampleQuality quality;
    const View *view = local_player_view(session->player, now_ns, &quality);
    if (view != NULL && session->status.phase == SESSION_PLAYING) {
        session->stats.frames_interpolated += quality == SAMPLE_INTERPOLATED;
        session->stats.frames_extrapolated += quality == SAMPLE_EXTRAPOLATED;
        session->stats.frames_frozen += quality == SAMPLE_FROZEN;
    }
    return view;
}

const SessionStatus *session_status(const Session *session)
{
    return &session->status;
}

SessionStats session_stats(const Session *session)
{
    const ServerLink *link = &session->link;
    SessionStats stats = session->stats;
    TransportCounters counters = transport_counters(link->transport);
    stats.bytes_down = counters.received_bytes;
    stats.bytes_up = counters.sent_bytes;
    if (link->connected) {
        const PeerInfo server = transport_peer(link->transport, link->peer);
        stats.route = server.route;
        stats.ping_ms = (float)server.round_trip_ms;
    }
    const Clocks *clocks = local_player_clocks(session->player);
    if (clocks->running) {
        stats.delay_ms = clocks_delay(clocks) * TICK_S * 1000;
        stats.rewind_ms = clocks_rewind(clocks) * TICK_S * 1000;
    }
    return stats;
}

static void send_if_admitted(Session *session, const Message *message)
{
    if (session->link.admitted) {
        link_send(&session->link, message);
    }
}

void session_say(Session *session, const char *text, bool team_only)
{
    Message message = {.kind = MESSAGE_SAY, .chat.scope = team_only ? CHAT_TEAM : CHAT_ALL};
    text_copy(message.chat.text, sizeof message.chat.text, text);
    send_if_admitted(session, &message);
}

void session_ping(Session *session, Vec2 position)
{
    Vec2 on_map = vec2(clampf(position.x, 0, MAP_SIDE_MAX), clampf(position.y, 0, MAP_SIDE_MAX));
    send_if_admitted(session, &(Message){.kind = MESSAGE_PING, .ping = on_map});
}

void session_switch_team(Session *session)
{
    send_if_admitted(session, &(Message){.kind = MESSAGE_SWITCH_TEAM});
}

void session_set_ready(Session *session, bool ready)
{
    send_if_admitted(session, &(Message){.kind = MESSAGE_SET_READY, .is_ready = ready});
}

void session_set_colour(Session *session, int colour)
{
    send_if_admitted(session, &(Message){.kind = MESSAGE_SET_COLOUR, .colour = colour});
}

void session_get_ready(Session *session, const View *view)
{
    const PlayerInfo *own = view_player_info(view, view->seat);
    if (view->round.phase == PHASE_LOBBY && own != NULL && !own->ready &&
        view->tick >= session->ready_again_tick) {
        session->ready_again_tick = view->tick + TICK_HZ;
        session_set_ready(session, true);
    }
}

void session_vote(Session *session, int choice)
{
    bool may_vote = session->ballot.open && session->status.seat != SEAT_NONE;
    if (may_vote && choice >= 0 && choice < BALLOT_CHOICES && choice != session->own_vote) {
        session->own_vote = choice;
        send_if_admitted(session, &(Message){.kind = MESSAGE_VOTE, .vote = choice});
    }
}

bool session_take_chat(Session *session, ChatLine *line)
{
    ChatQueue *chat = &session->chat;
    if (chat->taken == chat->added) {
        return false;
    }
    *line = chat->lines[chat->taken++ % SESSION_CHAT_LINES_KEPT];
    return true;
}

const Ballot *session_ballot(const Session *session)
{
    return &session->ballot;
}

int session_own_vote(const Session *session)
{
    return session->own_vote;
}

void session_log_in(Session *session, const char *admin_password)
{
    if (session->admin.phase != ADMIN_LOGGING_IN) {
        admin_link_log_in(&session->admin, admin_password);
    }
}

const AdminLink *session_admin(const Session *session)
{
    return &session->admin;
}

bool session_command(Session *session, const char *line)
{
    return session->link.admitted && admin_link_command(&session->admin, line);
}

const char *session_take_reply(Session *session)
{
    const bool has_reply = session->has_reply;
    session->has_reply = false;
    return has_reply ? session->reply : NULL;
}
