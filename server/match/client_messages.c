#include "server/match/client_messages.h"

#include "server/match/chat.h"

/* Past these, what comes is ignored. The first is four times an honest client's rate. */
static const Rate INPUT_PACKET_RATE = {.burst = 240, .interval_ns = SECOND_NS / 240};
static const Rate CHAT_RATE = {.burst = 6, .interval_ns = SECOND_NS};
static const Rate REQUEST_RATE = {.burst = 8, .interval_ns = SECOND_NS / 3};

/* Past this, the client is dismissed. */
static const Rate MESSAGE_RATE = {.burst = 200, .interval_ns = SECOND_NS / 50};

static bool is_within_rate(const MatchModules *match, RateLimiter *limiter, Rate rate)
{
    const bool within = rate_limiter_take(limiter, rate, *match->now_ns);
    match->counters->limited_messages += !within;
    return within;
}

static void take_inputs(const MatchModules *match, Admission *admission, Client *client,
                        BitReader *reader)
{
    if (client->phase != CLIENT_PLAYING ||
        !is_within_rate(match, &client->input_packets, INPUT_PACKET_RATE)) {
        return;
    }
    const Tick now = world_tick(match->world);
    InputPacket packet;
    const InputPacketResult result = input_packet_read(reader, now, &packet);
    if (result == INPUT_PACKET_MALFORMED) {
        admission_dismiss(admission, client, REFUSAL_BAD_MESSAGE);
    }
    if (result != INPUT_PACKET_READ) {
        return;
    }
    if (packet.has_snapshot) {
        baseline_history_acknowledge(&client->snapshots.baselines, packet.snapshot_tick);
    } else if (baseline_history_disown(&client->snapshots.baselines, packet.snapshot_tick)) {
        match->counters->mismatches++;
    }
    input_queue_offer(&client->inputs, &packet, now);
}

/* A vote, a ping, readiness, a colour or a change of team. Spectators have none. */
static void take_request(const MatchModules *match, Client *client, const Message *message)
{
    if (client->seat == SEAT_NONE || !is_within_rate(match, &client->requests, REQUEST_RATE)) {
        return;
    }
    Error refusal;
    if (message->kind == MESSAGE_VOTE) {
        map_vote_cast(match->vote, client->seat, message->vote);
    } else if (message->kind == MESSAGE_SET_READY) {
        world_set_ready(match->world, client->seat, message->is_ready);
    } else if (message->kind == MESSAGE_SET_COLOUR) {
        world_set_colour(match->world, client->seat, message->colour);
    } else if (client->phase == CLIENT_PLAYING && message->kind == MESSAGE_PING) {
        world_ping(match->world, client->seat, message->ping);
    } else if (client->phase == CLIENT_PLAYING &&
               !team_balance_switch(match->teams, client->seat, &refusal)) {
        chat_tell(client, refusal.text);
    }
}

static void take_chat(const MatchModules *match, Client *client, const ChatLine *said)
{
    if (is_within_rate(match, &client->chat_lines, CHAT_RATE) && said->text[0] != '\0' &&
        said->scope != CHAT_SERVER) {
        if (client->muted) {
            chat_tell(client, "You are muted, so nobody saw that.");
            return;
        }
        const ChatLine line = chat_line_of_client(match->world, client, said);
        CALL_HOOK(match->hooks, on_chat, &line);
        chat_deliver(match->clients, match->world, &line);
    }
}

static void take_signal(Client *client, const Signal *offer)
{
    Message answer = {.kind = MESSAGE_SIGNAL};
    transport_give_signal(client->transport, client->peer, offer);
    if (transport_take_signal(client->transport, client->peer, &answer.signal)) {
        client_send(client, &answer);
    }
}

static bool is_in_order(const Client *client, MessageKind kind)
{
    switch (kind) {
    case MESSAGE_HELLO:
        return client->phase == CLIENT_GREETING;

    /* A caller that only runs commands never says hello. */
    case MESSAGE_ADMIN_LOGIN:
    case MESSAGE_ADMIN_STEP:
    case MESSAGE_ADMIN_RECORD:
        return true;
    case MESSAGE_READY:
    case MESSAGE_SAY:
    case MESSAGE_PING:
    case MESSAGE_SWITCH_TEAM:
    case MESSAGE_VOTE:
    case MESSAGE_SET_READY:
    case MESSAGE_SET_COLOUR:
    case MESSAGE_SIGNAL:
        return client_is_admitted(client);
    default:
        return false;
    }
}

static void take_message(const MatchModules *match, Admission *admission, Client *client,
                         const Message *message)
{
    if (client->phase == CLIENT_PARTING) {
        return;
    }
    if (!is_in_order(client, message->kind)) {
        admission_dismiss(admission, client, REFUSAL_BAD_MESSAGE);
    } else if (message->kind == MESSAGE_HELLO) {
        admission_take_hello(admission, client, &message->hello);

    } else if (message->kind == MESSAGE_READY) {
        replication_note_ready(match->replication, client, message->ready_serial);
    } else if (message->kind == MESSAGE_SAY) {
        take_chat(match, client, &message->chat);
    } else if (message->kind == MESSAGE_SIGNAL) {
        take_signal(client, &message->signal);
    } else if (message->kind >= MESSAGE_ADMIN_LOGIN && message->kind <= MESSAGE_ADMIN_RECORD) {
        admin_gate_take(match->admins, client, message);
    } else {
        take_request(match, client, message);
    }
}

/* The packet's end costs as much as a message, so that unknown kinds are not free. */
static void take_messages(const MatchModules *match, Admission *admission, int client_index,
                          BitReader *reader)
{
    for (Client *client; (client = match->clients->slots[client_index]) != NULL;) {
        Message message;
        if (reader->size > MESSAGE_BYTES_MAX ||
            !rate_limiter_take(&client->messages, MESSAGE_RATE, *match->now_ns)) {
            admission_dismiss(admission, client, REFUSAL_FLOODING);
        } else if (message_read(reader, &message)) {
            take_message(match, admission, client, &message);
        } else if (reader->failed) {
            admission_dismiss(admission, client, REFUSAL_BAD_MESSAGE);
        } else {
            return;
        }
    }
}

void client_messages_receive(const MatchModules *match, Admission *admission)
{
    TransportEvent event;
    for (Client *client; (client = client_table_poll(match->clients, *match->now_ns, &event));) {
        if (event.kind == TRANSPORT_DISCONNECTED) {
            const bool lost = event.reason == REFUSAL_TIMEOUT || event.reason == REFUSAL_TOO_SLOW;
            admission_note_departure(admission, client, lost ? REFUSAL_TIMEOUT : REFUSAL_LEFT);
        } else if (event.kind == TRANSPORT_RECEIVED) {
            client->heard_ns = *match->now_ns;
            BitReader reader = bit_reader(event.data, event.size);
            if (event.channel == CHANNEL_UNRELIABLE) {
                take_inputs(match, admission, client, &reader);
            } else {
                take_messages(match, admission, client->index, &reader);
            }
        }
    }
}
