#include "protocol/session/session.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/session/arrivals.h"
#include "protocol/session/link.h"
#include "protocol/session/session_state.h"
#include "protocol/session/uplink.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

static Credentials credentials_of(const SessionOptions *options)
{
    Credentials credentials = {
        .hello = {.version = PROTOCOL_VERSION, .spectate = options->spectate},
        .shared_cache = options->password_cache};
    text_copy(credentials.hello.name, NAME_BYTES, options->name != NULL ? options->name : "");
    if (options->password != NULL && options->password[0] != '\0') {
        size_t size = strlen(options->password) + 1;
        credentials.password = memcpy(NEW_ARRAY(char, size), options->password, size);
    }
    return credentials;
}

Session *session_create(const SessionOptions *options, Transport *transport, uint64_t now_ns)
{
    Session *session = NEW(Session);
    session->now_ns = now_ns;
    session->hooks = options->hooks;
    session->status.seat = SEAT_NONE;
    session->status.token = options->token;
    session->link =
        (Link){.transport = transport, .server = options->server, .patient = options->patient};
    session->credentials = credentials_of(options);
    session->snapshots = snapshot_receiver_create();
    session->replica = replica_create();
    session->own_vote = -1;
    link_open(session);
    return session;
}

void session_destroy(Session *session)
{
    if (session == NULL) {
        return;
    }
    map_download_release(&session->download);
    snapshot_receiver_destroy(session->snapshots);
    replica_destroy(session->replica);
    free(session->credentials.password);
    free(session->picture.entities);
    free(session->picture.events);
    free(session);
}

void session_leave(Session *session, uint64_t now_ns)
{
    session->now_ns = now_ns;
    if (session->status.phase != SESSION_ENDED) {
        link_end(session, REFUSAL_LEFT, NULL);
    }
    transport_flush(session->link.transport, now_ns);
}

void session_update(Session *session, uint64_t now_ns, Input input)
{
    prediction_fade_smoothing(&session->prediction, (float)(now_ns - session->now_ns) / 1e9F);
    session->now_ns = now_ns;
    link_receive(session);
    arrivals_settle(session);
    uplink_send(session, input);
    transport_flush(session->link.transport, now_ns);
}

const SessionStatus *session_status(const Session *session)
{
    return &session->status;
}

SessionStats session_stats(const Session *session)
{
    const Link *link = &session->link;
    SessionStats stats = session->stats;
    TransportCounters counters = transport_counters(link->transport);
    stats.bytes_down = counters.received_bytes;
    stats.bytes_up = counters.sent_bytes;
    if (link->connected) {
        stats.ping_ms = (float)transport_peer(link->transport, link->peer).round_trip_ms;
    }
    if (session->clocks.running) {
        stats.delay_ms = clocks_delay(&session->clocks) * TICK_S * 1000;
        stats.rewind_ms = clocks_rewind(&session->clocks) * TICK_S * 1000;
    }
    return stats;
}

static void send_if_admitted(Session *session, const Message *message)
{
    if (session->link.admitted) {
        link_send(session, message);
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
