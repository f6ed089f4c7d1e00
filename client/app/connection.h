/* A session on a real socket, with its token kept on disk so that the seat survives a crash. */
#pragma once

#include "protocol/session/session.h"

typedef struct Connection Connection;

/* `options.token` is filled in here. An empty `token_folder` keeps none. */
Connection *connection_create(SessionOptions options, const char *token_folder, uint64_t now_ns,
                              Error *error);

/* Gives up the seat, if the session is still going. Accepts NULL. */
void connection_destroy(Connection *connection, uint64_t now_ns);

/* session_update, and the token saved if it has changed. */
void connection_update(Connection *connection, uint64_t now_ns, Input input);

Session *connection_session(const Connection *connection);
