#include "client/app/connection.h"

#include <stdlib.h>
#include <string.h>

#include "client/platform/network.h"
#include "client/platform/platform.h"
#include "client/platform/storage.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

struct Connection {
    JoinPlan plan;
    char name[NAME_BYTES];
    Hosting *hosting;
    Pause pause;
    Connector *connector;
    Error fault;
    Transport *transport;
    Session *session;
    bool has_played;
    TokenSlot *token_slot; /* NULL if the token is not kept. */
    Token saved_token;
};

Connection *connection_create(const JoinPlan *plan, const char *name, Hosting *hosting)
{
    Connection *connection = NEW(Connection);
    connection->plan = *plan;
    connection->hosting = hosting;
    text_copy(connection->name, sizeof connection->name, name);
    return connection;
}

static void keep_token(Connection *connection, Token token)
{
    if (connection->token_slot == NULL || token_equal(token, connection->saved_token)) {
        return;
    }
    connection->saved_token = token;
    Error error;
    if (!storage_save_token(connection->token_slot, token, &error)) {
        platform_log(PLATFORM_LOG_WARNING, "your seat would not survive a crash: %s", error.text);
    }
}

ErrorList connection_destroy(Connection *connection, uint64_t now_ns)
{
    ErrorList losses = {0};
    if (connection == NULL) {
        return losses;
    }
    storage_note_match(NULL);
    if (connection->session != NULL) {
        if (session_status(connection->session)->phase == SESSION_PLAYING) {
            keep_token(connection, (Token){0});
        }
        session_leave(connection->session, now_ns);
        session_destroy(connection->session);
        transport_destroy(connection->transport);
    }
    if (connection->hosting != NULL) {
        hosting_stop(connection->hosting);
        losses = hosting_status(connection->hosting)->losses;
        hosting_destroy(connection->hosting);
    }
    connector_destroy(connection->connector);
    storage_release_token(connection->token_slot);
    free(connection);
    return losses;
}

static bool is_lesson(const Connection *connection)
{
    return !platform_abilities().can_host &&
           strcmp(connection->plan.address, CONNECTOR_LESSON) == 0;
}

static void start_session(Connection *connection, Address server, uint64_t now_ns)
{
    const char *own =
        connection->hosting != NULL ? hosting_status(connection->hosting)->password : "";
    if (!connection->plan.spectate && !is_lesson(connection)) {
        connection->token_slot =
            storage_claim_token(server, connection->name, &connection->saved_token);
    }
    const SessionOptions options = {
        .server = server,
        .name = connection->name,
        .password = own[0] != '\0' ? own : connection->plan.password,
        .spectate = connection->plan.spectate,
        .token = connection->saved_token,
    };
    connection->session = session_create(&options, connection->transport, now_ns);
}

static void find_server(Connection *connection, uint64_t now_ns)
{
    const HostingStatus *own =
        connection->hosting != NULL ? hosting_status(connection->hosting) : NULL;
    if (connection->connector == NULL && (own == NULL || own->listening)) {
        const char *address = own != NULL ? own->address.text : connection->plan.address;
        connection->connector = connector_start(address, SESSION_PEER_LIMIT);
    }
    ConnectorResult result;
    if (connection->connector == NULL || !connector_poll(connection->connector, &result)) {
        return;
    }
    connection->transport = result.transport;
    if (result.transport != NULL) {
        start_session(connection, result.server, now_ns);
    } else {
        connection->fault = result.error;
    }
}

static void run_session(Connection *connection, uint64_t now_ns, Input input)
{
    session_update(connection->session, now_ns, input);
    const SessionStatus *status = session_status(connection->session);
    if (token_is_set(status->token)) {
        keep_token(connection, status->token);
    }
    if (status->phase == SESSION_PLAYING && !connection->has_played) {
        connection->has_played = true;
        const LaunchOptions way_back = {.name = connection->name,
                                        .password = connection->plan.password,
                                        .spectate = connection->plan.spectate};
        storage_note_match(is_lesson(connection) ? NULL : &way_back);
        platform_log(PLATFORM_LOG_INFO, "joined %s at %s", status->server_name,
                     session_server_text(status).text);
        if (connection->hosting != NULL) {
            hosting_watch_guests(connection->hosting, connection->name);
        }
    }
}

void connection_update(Connection *connection, uint64_t now_ns, Input input)
{
    if (connection->hosting != NULL) {
        hosting_poll(connection->hosting, now_ns);
    }
    if (connection->session != NULL) {
        run_session(connection, now_ns, input);
    } else if (connection_end_reason(connection) == NULL) {
        find_server(connection, now_ns);
    }
}

Session *connection_session(const Connection *connection)
{
    return connection->session;
}

Hosting *connection_hosting(const Connection *connection)
{
    return connection->hosting;
}

const JoinPlan *connection_plan(const Connection *connection)
{
    return &connection->plan;
}

const char *connection_end_reason(const Connection *connection)
{
    if (connection->hosting != NULL && hosting_status(connection->hosting)->ended) {
        return hosting_status(connection->hosting)->end_reason.text;
    }
    if (connection->session != NULL &&
        session_status(connection->session)->phase == SESSION_ENDED) {
        return session_status(connection->session)->text;
    }
    return connection->fault.text[0] != '\0' ? connection->fault.text : NULL;
}

static void command(Connection *connection, const char *line)
{
    if (line != NULL) {
        hosting_command(connection->hosting, "%s", line);
    }
}

void connection_follow_menu(Connection *connection, bool menu_is_open)
{
    if (connection->hosting != NULL) {
        const bool alone = hosting_status(connection->hosting)->guests.connected == 0;
        command(connection, pause_follow_menu(&connection->pause, menu_is_open && alone,
                                              session_status(connection->session)->paused));
    }
}

void connection_switch_pause(Connection *connection, bool on)
{
    command(connection, pause_switch(&connection->pause, on));
}

Pause connection_pause(const Connection *connection)
{
    return connection->pause;
}
