/* A session's connection to its server: making it, noticing its loss, and making it again. It keeps
 * the phase and the text of the status up to date. */
#pragma once

#include "protocol/messages/message.h"
#include "protocol/messages/refusal.h"
#include "protocol/session/session_types.h"
#include "protocol/transport/transport.h"
#include <stdio.h>

typedef struct {
    Transport *transport;
    SessionStatus *status;
    uint64_t now_ns; /* The owner keeps it current. */
    PeerId peer;
    bool connected;
    bool admitted;
    bool was_admitted;
    bool downloading;
    bool has_map;        /* The one last offered. */
    bool has_played;     /* On this connection, so that losing it earns a fresh minute of trying. */
    uint64_t give_up_ns; /* Of connecting, or reconnecting. */
    uint64_t handshake_until_ns; /* A first answer earns the first handshake more time. */
    uint64_t retry_ns;           /* The next try waits until then. */
    Refusal unproven_refusal;    /* The last, while reconnecting. */
    uint64_t progress_ns;        /* When a join last moved on. */
    int ready_round_trip_ms;     /* From saying that we are ready to the first snapshot. */
    uint64_t heard_ns;
    uint64_t datagrams_heard;
    char farewell[CHAT_TEXT_BYTES];
} ServerLink;

/* Connects to the status's server. A `patient` link keeps trying for a minute. */
ServerLink link_open(Transport *transport, SessionStatus *status, bool patient, uint64_t now_ns);

/* The next TRANSPORT_CONNECTED or TRANSPORT_RECEIVED. When there is none, it acts on silence and on
 * deadlines. */
bool link_poll(ServerLink *link, TransportEvent *event);

void link_send(ServerLink *link, const Message *message);

/* A step of joining has been made: shows it, and starts the wait for the next afresh. */
__attribute__((format(printf, 3, 4))) void link_progress(ServerLink *link, SessionPhase phase,
                                                         const char *format, ...);

/* The first snapshot of a map has come. */
void link_start_playing(ServerLink *link);

/* Measured, or on a lossy link that has no measurement yet, guessed. */
int link_round_trip_ms(const ServerLink *link);

/* Ends the session for good, and tells the server. `detail` may be NULL. */
void link_end(ServerLink *link, Refusal reason, const char *detail);
