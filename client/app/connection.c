#include "client/app/connection.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/file_lock.h"
#include "client/app/token_store.h"
#include "protocol/transport/enet/udp_transport.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/math/hash.h"
#include "shared/platform/log.h"

struct Connection {
    Transport *transport;
    Session *session;
    Address server;
    char name[NAME_BYTES];
    const char *token_folder;
    FileLock token_lock;
    Token saved_token;
};

/* A second window with the same name is a second player. With the first one's token it would take
 * the first one's seat, so only one at a time may use the file. */
static void claim_token(Connection *connection)
{
    uint64_t key = hash_bytes(HASH_START, connection->name, strlen(connection->name));
    key = hash_u64(host_hash(key, connection->server.host), connection->server.port);
    char path[FILE_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%016" PRIx64 ".lock", connection->token_folder, key);
    connection->token_lock = file_lock_take(path);
    if (connection->token_lock.held) {
        connection->saved_token =
            token_store_load(connection->token_folder, connection->server, connection->name);
    }
}

static void keep_token(Connection *connection, Token token)
{
    if (!connection->token_lock.held || token_equal(token, connection->saved_token)) {
        return;
    }
    connection->saved_token = token;
    Error error;
    if (!token_store_save(connection->token_folder, connection->server, connection->name, token,
                          &error)) {
        log_warning("your seat would not survive a crash: %s", error.text);
    }
}

Connection *connection_create(SessionOptions options, const char *token_folder, uint64_t now_ns,
                              Error *error)
{
    Transport *transport =
        udp_transport_create((TransportOptions){.peer_limit = SESSION_PEER_LIMIT}, NULL, error);
    if (transport == NULL) {
        return NULL;
    }
    Connection *connection = NEW(Connection);
    connection->transport = transport;
    connection->server = options.server;
    connection->token_folder = token_folder;
    text_copy(connection->name, sizeof connection->name, options.name);
    if (token_folder[0] != '\0' && !options.spectate) {
        claim_token(connection);
    }
    options.token = connection->saved_token;
    connection->session = session_create(&options, transport, now_ns);
    return connection;
}

void connection_destroy(Connection *connection, uint64_t now_ns)
{
    if (connection == NULL) {
        return;
    }
    if (session_status(connection->session)->phase == SESSION_PLAYING) {
        keep_token(connection, (Token){0});
    }
    session_leave(connection->session, now_ns);
    session_destroy(connection->session);
    transport_destroy(connection->transport);
    file_lock_release(&connection->token_lock);
    free(connection);
}

void connection_update(Connection *connection, uint64_t now_ns, Input input)
{
    session_update(connection->session, now_ns, input);
    const SessionStatus *status = session_status(connection->session);
    if (token_is_set(status->token)) {
        keep_token(connection, status->token);
    }
}

Session *connection_session(const Connection *connection)
{
    return connection->session;
}
