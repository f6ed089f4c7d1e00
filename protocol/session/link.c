#include "protocol/session/link.h"

#include <stdarg.h>
#include <stdio.h>

#include "protocol/session/arrivals.h"
#include "protocol/session/mail.h"

enum {
    CONNECT_MS = 4000,
    PERSIST_MS = 60000, /* As long as a server holds a seat. */
    SILENCE_MS = 5000,
    JOIN_STALL_MS = 15000,
};

void link_progress(Session *session, SessionPhase phase, const char *format, ...)
{
    session->status.phase = phase;
    session->link.progress_ns = session->now_ns;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(session->status.text, sizeof session->status.text, format, arguments);
    va_end(arguments);
}

void link_send(Session *session, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, message);
    transport_send(session->link.transport, session->link.peer, CHANNEL_RELIABLE, bytes,
                   bits_written_bytes(&writer));
}

static void hang_up(Session *session, Refusal reason)
{
    Link *link = &session->link;
    if (link->peer != PEER_NONE) {
        /* The transport keeps "time-out" for itself, and the server holds the seat for either. */
        transport_disconnect(link->transport, link->peer,
                             reason == REFUSAL_TIMEOUT ? REFUSAL_TOO_SLOW : reason);
    }
    link->peer = PEER_NONE;
    link->connected = false;
    link->challenged = false;
    link->admitted = false;
    session->has_map = false;
    map_download_release(&session->download);
}

void link_end(Session *session, Refusal reason, const char *detail)
{
    const Link *link = &session->link;
    hang_up(session, reason);
    session->status.reason = reason;
    link_progress(session, SESSION_ENDED, "%s %s: %s%s%s",
                  link->was_admitted ? "Disconnected from" : "Cannot join",
                  address_text(link->server).text, refusal_text(reason), detail != NULL ? ": " : "",
                  detail != NULL ? detail : "");
}

static void end_unanswered(Session *session)
{
    Address server = session->link.server;
    link_end(session, REFUSAL_TIMEOUT, NULL);
    if (!session->link.was_admitted) {
        link_progress(session, SESSION_ENDED,
                      "No answer from %s: check the address, that the server is running, and that "
                      "no firewall blocks UDP port %d",
                      address_text(server).text, server.port);
    }
}

/* The link failed, with nobody to blame. */
static void try_again(Session *session)
{
    Link *link = &session->link;
    bool was_downloading = session->download.data != NULL;
    bool was_answered = link->connected;
    hang_up(session, REFUSAL_TIMEOUT);
    if (link->has_played) {
        link->has_played = false;
        link->give_up_ns = session->now_ns + PERSIST_MS * MILLISECOND_NS;
    }
    if (session->now_ns < link->give_up_ns) {
        link_progress(session, link->was_admitted ? SESSION_RECONNECTING : SESSION_CONNECTING,
                      "%s to %s", link->was_admitted ? "Reconnecting" : "Connecting",
                      address_text(link->server).text);
    } else if (was_downloading) {
        link_end(session, REFUSAL_TIMEOUT, "the map download timed out");
    } else if (was_answered) {
        link_end(session, REFUSAL_TIMEOUT, NULL);
    } else {
        end_unanswered(session);
    }
}

void link_open(Session *session)
{
    Link *link = &session->link;
    link->give_up_ns = session->now_ns + (link->patient ? PERSIST_MS : CONNECT_MS) * MILLISECOND_NS;
    link->peer = transport_connect(link->transport, link->server, session->now_ns);
    link_progress(session, SESSION_CONNECTING, "Connecting to %s", address_text(link->server).text);
}

static void greet(Session *session)
{
    Link *link = &session->link;
    link->connected = true;
    link->heard_ns = session->now_ns;
    link_progress(session, link->was_admitted ? SESSION_RECONNECTING : SESSION_JOINING,
                  "Joining %s", address_text(link->server).text);
    Message message = {.kind = MESSAGE_HELLO, .hello = session->credentials.hello};
    message.hello.token = session->status.token;
    link_send(session, &message);
}

static void take_event(Session *session, const TransportEvent *event)
{
    if (event->kind == TRANSPORT_CONNECTED) {
        greet(session);
    } else if (event->kind == TRANSPORT_RECEIVED && event->channel == CHANNEL_RELIABLE) {
        mail_take(session, event->data, event->size);
    } else if (event->kind == TRANSPORT_RECEIVED) {
        arrivals_take(session, event->data, event->size);
    } else if (event->reason == REFUSAL_TIMEOUT || event->reason == REFUSAL_TOO_SLOW) {
        session->link.peer = PEER_NONE;
        try_again(session);
    } else {
        session->link.peer = PEER_NONE;
        link_end(session, event->reason < REFUSAL_COUNT ? (Refusal)event->reason : REFUSAL_COUNT,
                 NULL);
    }
}

static bool has_failed(Session *session)
{
    Link *link = &session->link;
    if (!link->connected) {
        return session->now_ns >= link->give_up_ns;
    }
    uint64_t datagrams = transport_counters(link->transport).received_datagrams;
    if (datagrams != link->datagrams_heard) {
        link->datagrams_heard = datagrams;
        link->heard_ns = session->now_ns;
    }
    if (session->has_map) {
        return session->now_ns - link->heard_ns > SILENCE_MS * MILLISECOND_NS;
    }
    return session->now_ns - link->progress_ns > JOIN_STALL_MS * MILLISECOND_NS;
}

void link_receive(Session *session)
{
    Link *link = &session->link;
    TransportEvent event;
    while (transport_poll(link->transport, session->now_ns, &event)) {
        if (event.peer == link->peer) {
            take_event(session, &event);
        }
    }
    if (session->status.phase != SESSION_ENDED && has_failed(session)) {
        try_again(session);
    }
    if (session->status.phase != SESSION_ENDED && link->peer == PEER_NONE) {
        link->peer = transport_connect(link->transport, link->server, session->now_ns);
    }
}
