/* Making the connection, keeping it, and making it again. */
#pragma once

#include "protocol/session/session_state.h"

void link_open(Session *session);

/* Passes on all that has arrived, then acts on silence and deadlines. */
void link_receive(Session *session);

void link_send(Session *session, const Message *message);

/* A step of joining has been made: shows it, and starts the wait for the next afresh. */
__attribute__((format(printf, 3, 4))) void link_progress(Session *session, SessionPhase phase,
                                                         const char *format, ...);

/* Ends the session for good, and tells the server. `detail` may be NULL. */
void link_end(Session *session, Refusal reason, const char *detail);
