#include "server/soak/remote_server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "protocol/transport/enet/resolver.h"
#include "protocol/transport/socket_address.h"
#include "server/soak/report.h"
#include "server/soak/scenario.h"
#include "server/soak/server_status.h"
#include "shared/base/memory.h"

enum { ANSWER_WAIT_S = 10, ANSWER_BYTES_MAX = 1024 * 1024 };

struct RemoteServer {
    uv_loop_t *loop;
    Address address;
    Results *results;
    ServerStatus status;
    int socket; /* -1 between requests. */
    uint64_t asked_ns;
    bool has_ramped_up; /* When it was last asked. */
    bool has_sent;
    Error failure; /* Of the last request, or empty. */
    size_t size;
    char answer[ANSWER_BYTES_MAX + 1];
};

/* `failure` is empty if there was none. */
static void end_request(RemoteServer *server, const char *failure)
{
    error_set(&server->failure, "%s", failure);
    if (server->socket >= 0) {
        close(server->socket);
    }
    server->socket = -1;
}

static void start_request(RemoteServer *server)
{
    struct sockaddr_in place = address_to_socket(server->address);
    server->asked_ns = uv_hrtime();
    server->has_sent = false;
    server->size = 0;
    server->socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (server->socket < 0 ||
        (connect(server->socket, (const struct sockaddr *)&place, sizeof place) != 0 &&
         errno != EINPROGRESS)) {
        end_request(server, strerror(errno));
    }
}

static void take_answer(RemoteServer *server)
{
    server->answer[server->size] = '\0';
    const char *body = strstr(server->answer, "\r\n\r\n");
    bool is_status =
        body && server_status_take(&server->status, body, server->has_ramped_up, server->results);
    end_request(server,
                is_status ? "" : "the answer is not the status of a server of this version");
}

static void advance_request(RemoteServer *server)
{
    ssize_t size = -1;
    if (!server->has_sent) {
        /* In HTTP/1.0 the body is never in chunks, and ends with the connection. */
        char request[128];
        int length = snprintf(request, sizeof request, "GET /status HTTP/1.0\r\nHost: %s\r\n\r\n",
                              address_text(server->address).text);
        server->has_sent = send(server->socket, request, (size_t)length, MSG_NOSIGNAL) > 0;
    }
    while (server->has_sent && (size = recv(server->socket, server->answer + server->size,
                                            ANSWER_BYTES_MAX - server->size, 0)) > 0) {
        server->size += (size_t)size;
    }
    if (size == 0) {
        take_answer(server);
    } else if (errno != EAGAIN && errno != EINTR) {
        end_request(server, strerror(errno));
    } else if (uv_hrtime() > server->asked_ns + ANSWER_WAIT_S * NS_PER_S) {
        end_request(server, "no answer in 10 s");
    }
}

/* The caller's loop has a timer running, so each turn is short. */
static bool ask_and_wait(RemoteServer *server, Error *error)
{
    end_request(server, "");
    for (start_request(server); server->socket >= 0; advance_request(server)) {
        uv_run(server->loop, UV_RUN_ONCE);
    }
    return !server->failure.text[0] ||
           error_set(error, "cannot read http://%s/status: %s", address_text(server->address).text,
                     server->failure.text);
}

static bool check_is_of(const RemoteServer *server, Address game, Error *error)
{
    double port = report_number(server->status.latest, "port");
    return port == game.port ||
           error_set(error, "--http names the server on port %.0f, but --connect the one on %d",
                     port, game.port);
}

RemoteServer *remote_server_open(uv_loop_t *loop, const char *http, Address game, Results *results,
                                 Error *error)
{
    RemoteServer *server = NEW(RemoteServer);
    server->loop = loop;
    server->results = results;
    server->socket = -1;
    if (address_parse(http, 0, &server->address, error) && ask_and_wait(server, error) &&
        check_is_of(server, game, error)) {
        return server;
    }
    json_decref(server->status.latest);
    free(server);
    return NULL;
}

void remote_server_poll(RemoteServer *server, bool has_ramped_up)
{
    if (server->socket < 0 && uv_hrtime() > server->asked_ns + NS_PER_S) {
        server->has_ramped_up = has_ramped_up;
        start_request(server);
    }
    if (server->socket >= 0) {
        advance_request(server);
    }
}

void remote_server_close(RemoteServer *server)
{
    Error error;
    if (!ask_and_wait(server, &error)) {
        violations_add(&server->results->violations, "status_lost", 0, "%s", error.text);
    }
    server_status_finish(&server->status, server->results);
    free(server);
}
