#include "server/match/inbox.h"

#include "server/match/admission.h"
#include "server/match/ballot.h"
#include "server/match/chat.h"
#include "server/match/departure.h"
#include "server/match/map_feed.h"
#include "server/match/quota.h"

/* Past these, what comes is ignored. The first is four times an honest client's rate. */
static const Rate INPUT_PACKET_RATE = {.burst = 240, .interval_ns = SECOND_NS / 240};
static const Rate REMARK_RATE = {.burst = 6, .interval_ns = SECOND_NS};
static const Rate GESTURE_RATE = {.burst = 8, .interval_ns = SECOND_NS / 3};

/* Past this, the client is dismissed. */
static const Rate MESSAGE_RATE = {.burst = 200, .interval_ns = SECOND_NS / 50};

enum { UNREAD_BYTES_MAX = 512 * 1024 };

#define HANDSHAKE_DEADLINE_NS (10 * SECOND_NS)
#define LOADING_DEADLINE_NS (30 * SECOND_NS)

static bool is_within_rate(Match *match, Allowance *allowance, Rate rate)
{
    bool within = allowance_take(allowance, rate, match->now_ns);
    match->counters.limited_messages += !within;
    return within;
}

static void take_inputs(Match *match, Client *client, BitReader *reader)
{
    if (client->phase != CLIENT_PLAYING ||
        !is_within_rate(match, &client->input_packets, INPUT_PACKET_RATE)) {
        return;
    }
    Tick now = world_tick(match->world);
    InputPacket packet;
    InputPacketResult result = input_packet_read(reader, now, &packet);
    if (result == INPUT_PACKET_MALFORMED) {
        departure_dismiss(match, client, REFUSAL_BAD_MESSAGE);
    }
    if (result != INPUT_PACKET_READ) {
        return;
    }
    if (packet.has_snapshot) {
        ledger_acknowledge(&client->snapshots.ledger, packet.snapshot_tick);
    } else if (ledger_disown(&client->snapshots.ledger, packet.snapshot_tick)) {
        match->counters.mismatches++;
    }
    input_queue_offer(&client->inputs, &packet, now);
}

static void take_gesture(Match *match, Client *client, const Message *message)
{
    if (client->seat == SEAT_NONE || !is_within_rate(match, &client->gestures, GESTURE_RATE)) {
        return;
    }
    if (message->kind == MESSAGE_VOTE) {
        ballot_cast(match, client, message->vote);
    } else if (client->phase == CLIENT_PLAYING && message->kind == MESSAGE_PING) {
        world_ping(match->world, client->seat, message->ping);
    } else if (client->phase == CLIENT_PLAYING) {
        Error refusal;
        if (!world_switch_team(match->world, client->seat, &refusal)) {
            chat_tell(match, client, refusal.text);
        }
    }
}

static bool is_in_order(const Client *client, MessageKind kind)
{
    switch (kind) {
    case MESSAGE_HELLO:
        return client->phase == CLIENT_GREETING;
    case MESSAGE_PROOF:
        return client->phase == CLIENT_PROVING;
    case MESSAGE_READY:
    case MESSAGE_SAY:
    case MESSAGE_PING:
    case MESSAGE_SWITCH_TEAM:
    case MESSAGE_VOTE:
        return client_is_admitted(client);
    default:
        return false;
    }
}

static bool is_banned(const Match *match, const Client *client)
{
    const MatchHooks *hooks = &match->options.hooks;
    return hooks->admits != NULL && !hooks->admits(hooks->context, client->address);
}

/* Call after each step that may have admitted the peer, or dismissed it. */
static void keep_slot_if_admitted(Match *match, PeerId peer)
{
    if (match->clients[peer] != NULL && client_is_admitted(match->clients[peer])) {
        transport_admit(match->transport, peer);
    }
}

static void take_hello(Match *match, Client *client, const Hello *hello)
{
    if (!quota_allows(match, client, hello->token)) {
        departure_dismiss(match, client, REFUSAL_ADDRESS_FULL);
        return;
    }
    if (!match->gate.locked && quota_lacks_room(match, hello->token) && !is_banned(match, client)) {
        quota_make_room(match, client);
    }
    admission_take_hello(match, client, hello);
}

static void take_proof(Match *match, Client *client, const Proof *proof)
{
    Guess guess = {client->address.ip, &client->challenge, proof};
    if (quota_lacks_room(match, client->hello.token) &&
        gate_would_accept(&match->gate, guess, match->now_ns)) {
        quota_make_room(match, client);
    }
    admission_take_proof(match, client, proof);
}

static void take_ready(Match *match, Client *client, int serial)
{
    map_feed_note_ready(match, client, serial);
    if (client->phase == CLIENT_PLAYING) {
        quota_note_playing(match, client);
    }
}

static void take_message(Match *match, Client *client, const Message *message)
{
    if (!is_in_order(client, message->kind)) {
        departure_dismiss(match, client, REFUSAL_BAD_MESSAGE);
    } else if (message->kind == MESSAGE_HELLO) {
        take_hello(match, client, &message->hello);
    } else if (message->kind == MESSAGE_PROOF) {
        take_proof(match, client, &message->proof);
    } else if (message->kind == MESSAGE_READY) {
        take_ready(match, client, message->ready_serial);
    } else if (message->kind != MESSAGE_SAY) {
        take_gesture(match, client, message);
    } else if (is_within_rate(match, &client->remarks, REMARK_RATE)) {
        chat_relay(match, client, &message->chat);
    }
}

/* The packet's end costs as much as a message, so that unknown kinds are not free. */
static void take_messages(Match *match, PeerId peer, BitReader *reader)
{
    for (Client *client; (client = match->clients[peer]) != NULL;) {
        Message message;
        if (reader->size > MESSAGE_BYTES_MAX ||
            !allowance_take(&client->messages, MESSAGE_RATE, match->now_ns)) {
            departure_dismiss(match, client, REFUSAL_FLOODING);
        } else if (message_read(reader, &message)) {
            take_message(match, client, &message);
        } else if (reader->failed) {
            departure_dismiss(match, client, REFUSAL_BAD_MESSAGE);
        } else {
            return;
        }
    }
}

static void take_event(Match *match, const TransportEvent *event)
{
    Client *client = match->clients[event->peer];
    if (event->kind == TRANSPORT_CONNECTED) {
        Address address = transport_peer(match->transport, event->peer).address;
        match->clients[event->peer] = client_create(event->peer, address, match->now_ns);
        quota_note_connection(match, match->clients[event->peer]);
        match->peer_end = max_int(match->peer_end, event->peer + 1);
        return;
    }
    if (client == NULL) {
        return;
    }
    if (event->kind == TRANSPORT_DISCONNECTED) {
        bool lost = event->reason == REFUSAL_TIMEOUT || event->reason == REFUSAL_TOO_SLOW;
        departure_note(match, client, lost ? REFUSAL_TIMEOUT : REFUSAL_LEFT);
        return;
    }
    client->heard_ns = match->now_ns;
    BitReader reader = bit_reader(event->data, event->size);
    if (event->channel == CHANNEL_UNRELIABLE) {
        take_inputs(match, client, &reader);
    } else {
        take_messages(match, event->peer, &reader);
        keep_slot_if_admitted(match, event->peer);
    }
}

/* A claim that fails gets a new seat, which the cap has not counted yet. */
static void settle_claim(Match *match, PeerId peer)
{
    admission_settle(match, match->clients[peer]);
    Client *client = match->clients[peer];
    if (client != NULL && client_is_admitted(client) &&
        !quota_allows(match, client, (Token){{0}})) {
        departure_dismiss(match, client, REFUSAL_ADDRESS_FULL);
    }
    keep_slot_if_admitted(match, peer);
}

static void watch_deadline(Match *match, Client *client)
{
    uint64_t deadline_ns = client_is_admitted(client) ? LOADING_DEADLINE_NS : HANDSHAKE_DEADLINE_NS;
    bool overdue =
        client->phase != CLIENT_PLAYING && match->now_ns - client->phase_since_ns > deadline_ns;
    if (overdue || client->unread_bytes > UNREAD_BYTES_MAX) {
        departure_dismiss(match, client, REFUSAL_TOO_SLOW);
    } else if (client->phase == CLIENT_CLAIMING) {
        settle_claim(match, client->peer);
    }
}

void inbox_receive(Match *match)
{
    TransportEvent event;
    while (transport_poll(match->transport, match->now_ns, &event)) {
        take_event(match, &event);
    }
    FOR_EACH_CLIENT (client, match) {
        watch_deadline(match, client);
    }
    departure_expire_seats(match);
}
