#include "protocol/session/server_link.h"
#include <stdarg.h>
#include <stdio.h>

enum {
    CONNECT_MS = 4000,
    ANSWERED_MS = 30000, /* A handshake is four round trips, and a bad link loses some. */
    PERSIST_MS = 60000,  /* As long as a server holds a seat. */
    SILENCE_MS = 5000,
    JOIN_STALL_MS = 15000,
    REFUSED_RETRY_MS = 1000,
    GUESSED_ROUND_TRIP_MAX_MS = 500,
};

#define MILLISECOND_NS UINT64_C(1000000)

void link_progress(ServerLink *link, SessionPhase phase, const char *format, ...)
{
    link->status->phase = phase;
    link->progress_ns = link->now_ns;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(link->status->text, sizeof link->status->text, format, arguments);
    va_end(arguments);
}

void link_send(ServerLink *link, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, message);
    transport_send(link->transport, link->peer, CHANNEL_RELIABLE, bytes,
                   bits_written_bytes(&writer));
}

static void hang_up(ServerLink *link, Refusal reason)
{
    if (link->peer != PEER_NONE) {
        /* The transport keeps "time-out" for itself, and the server holds the seat for either. */
        transport_disconnect(link->transport, link->peer,
                             reason == REFUSAL_TIMEOUT ? REFUSAL_TOO_SLOW : reason);
    }
    link->peer = PEER_NONE;
    link->connected = false;
    link->admitted = false;
    link->has_map = false;
    link->downloading = false;
}

void link_end(ServerLink *link, Refusal reason, const char *detail)
{
    hang_up(link, reason);
    link->status->reason = reason;
    link_progress(link, SESSION_ENDED, "%s %s: %s%s%s",
                  link->was_admitted ? "Disconnected from" : "Cannot join",
                  session_server_text(link->status).text, refusal_text(reason),
                  detail != NULL ? ": " : "", detail != NULL ? detail : "");
}

static void end_unanswered(ServerLink *link)
{
    Address server = link->status->server;
    link_end(link, REFUSAL_TIMEOUT, NULL);
    if (!link->was_admitted && !host_is_any(server.host)) {
        link_progress(link, SESSION_ENDED,
                      "No answer from %s: check the address, that the server is running, and that "
                      "no firewall blocks UDP port %d",
                      address_text(server).text, server.port);
    }
}

static bool may_keep_trying(const ServerLink *link)
{
    return link->now_ns < link->give_up_ns || link->now_ns < link->handshake_until_ns;
}

/* The link failed, with nobody to blame. */
static void try_again(ServerLink *link)
{
    bool was_downloading = link->downloading;
    bool was_answered = link->connected;
    hang_up(link, REFUSAL_TIMEOUT);
    if (link->has_played) {
        link->has_played = false;
        link->give_up_ns = link->now_ns + PERSIST_MS * MILLISECOND_NS;
    }
    if (may_keep_trying(link)) {
        link_progress(link, link->was_admitted ? SESSION_RECONNECTING : SESSION_CONNECTING,
                      "%s to %s", link->was_admitted ? "Reconnecting" : "Connecting",
                      session_server_text(link->status).text);
    } else if (link->unproven_refusal != REFUSAL_TIMEOUT) {
        link_end(link, link->unproven_refusal, NULL);
    } else if (was_downloading) {
        link_end(link, REFUSAL_TIMEOUT, "the map download timed out");
    } else if (was_answered) {
        link_end(link, REFUSAL_TIMEOUT, NULL);
    } else {
        end_unanswered(link);
    }
}

ServerLink link_open(Transport *transport, SessionStatus *status, bool patient, uint64_t now_ns)
{
    ServerLink link = {transport, status, now_ns,
                       .peer = transport_connect(transport, status->server, now_ns),
                       .give_up_ns = now_ns + (patient ? PERSIST_MS : CONNECT_MS) * MILLISECOND_NS};
    link_progress(&link, SESSION_CONNECTING, "Connecting to %s", session_server_text(status).text);
    return link;
}

static void take_disconnection(ServerLink *link, const TransportEvent *event)
{
    const Refusal reason = event->reason < REFUSAL_COUNT ? (Refusal)event->reason : REFUSAL_COUNT;
    link->peer = PEER_NONE;
    if (reason == REFUSAL_TIMEOUT || reason == REFUSAL_TOO_SLOW) {
        try_again(link);
    } else if (event->unproven && link->was_admitted) {
        /* A stranger could have said it, so it must not cost the seat. */
        link->unproven_refusal = reason;
        link->retry_ns = link->now_ns + REFUSED_RETRY_MS * MILLISECOND_NS;
        try_again(link);
    } else {
        link_end(link, reason, link->farewell[0] != '\0' ? link->farewell : NULL);
    }
}

static bool has_failed(ServerLink *link)
{
    const uint64_t datagrams = transport_counters(link->transport).received_datagrams;
    if (datagrams > 0 && link->datagrams_heard == 0) {
        link->handshake_until_ns = link->now_ns + ANSWERED_MS * MILLISECOND_NS;
    }
    if (datagrams != link->datagrams_heard) {
        link->datagrams_heard = datagrams;
        link->heard_ns = link->now_ns;
    }
    if (!link->connected) {
        return !may_keep_trying(link);
    }
    if (link->has_map) {
        return link->now_ns - link->heard_ns > SILENCE_MS * MILLISECOND_NS;
    }
    return link->now_ns - link->progress_ns > JOIN_STALL_MS * MILLISECOND_NS;
}

bool link_poll(ServerLink *link, TransportEvent *event)
{
    while (transport_poll(link->transport, link->now_ns, event)) {
        if (event->peer != link->peer) {
            continue;
        }
        if (event->kind == TRANSPORT_DISCONNECTED) {
            take_disconnection(link, event);
            continue;
        }
        if (event->kind == TRANSPORT_CONNECTED) {
            link->connected = true;
            link->handshake_until_ns = 0;
            link->datagrams_heard = transport_counters(link->transport).received_datagrams;
            link->unproven_refusal = REFUSAL_TIMEOUT;
            link->heard_ns = link->now_ns;
            link_progress(link, link->was_admitted ? SESSION_RECONNECTING : SESSION_JOINING,
                          "Joining %s", session_server_text(link->status).text);
        }
        return true;
    }
    if (link->status->phase != SESSION_ENDED && has_failed(link)) {
        try_again(link);
    }
    if (link->status->phase != SESSION_ENDED && link->peer == PEER_NONE &&
        link->now_ns >= link->retry_ns) {
        link->peer = transport_connect(link->transport, link->status->server, link->now_ns);
    }
    return false;
}

void link_start_playing(ServerLink *link)
{
    link->has_played = true;
    link->ready_round_trip_ms = (int)((link->now_ns - link->progress_ns) / MILLISECOND_NS);
    link_progress(link, SESSION_PLAYING, "Connected to %s", session_server_text(link->status).text);
}

int link_round_trip_ms(const ServerLink *link)
{
    const int measured_ms = transport_peer(link->transport, link->peer).round_trip_ms;
    return measured_ms > 0 ? measured_ms
                           : min_int(link->ready_round_trip_ms, GUESSED_ROUND_TRIP_MAX_MS);
}
