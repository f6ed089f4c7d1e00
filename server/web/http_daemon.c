#include "server/web/http_daemon.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <unistd.h>

#include "protocol/transport/eviction.h"
#include "protocol/transport/socket_address.h"
#include "server/web/host_allowlist.h"
#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"

enum { CLOSING_MAX = 64, REVIEW_MS = 1000, SPARE_FILES = 1024 };

typedef struct {
    struct MHD_Connection *connection; /* NULL for none. */
    Host host;
    uint64_t since_ns;
} Watched;

struct HttpDaemon {
    HttpOptions options;
    struct MHD_Daemon *mhd;
    uv_poll_t poll;
    uv_timer_t timer;
    Watched watched[HTTP_CONNECTIONS_MAX];
};

const char *http_header(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

static int socket_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

Address http_remote_address(struct MHD_Connection *connection)
{
    return address_from_socket(
        (const void *)MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr);
}

Host http_local_host(struct MHD_Connection *connection)
{
    struct sockaddr_in place = {0};
    (void)getsockname(socket_of(connection), (struct sockaddr *)&place, &(socklen_t){sizeof place});
    return address_from_socket(&place).host;
}

enum MHD_Result http_respond(const HttpRequest *request, unsigned status,
                             struct MHD_Response *response, const char *const *headers)
{
    if (response == NULL) {
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    for (; *headers != NULL; headers += 2) {
        MHD_add_response_header(response, headers[0], headers[1]);
    }
    const enum MHD_Result result = MHD_queue_response(request->connection, status, response);
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result http_respond_text(const HttpRequest *request, unsigned status,
                                  const char *content_type, const char *text)
{
    return http_respond(
        request, status,
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY),
        (const char *[]){"Content-Type", content_type, "Allow", "GET, HEAD", "Cache-Control",
                         "no-store", NULL});
}

/* With NULL, it finds a free place. */
static Watched *find_watched(HttpDaemon *daemon, const struct MHD_Connection *connection)
{
    for (int i = 0; i < HTTP_CONNECTIONS_MAX; i++) {
        if (daemon->watched[i].connection == connection) {
            return &daemon->watched[i];
        }
    }
    return NULL;
}

void http_daemon_let_go(HttpDaemon *daemon, struct MHD_Connection *connection)
{
    Watched *watched = find_watched(daemon, connection);
    if (watched != NULL) {
        watched->connection = NULL;
    }
}

/* The library then sees the connection end, and closes it. */
static Watched *hang_up(Watched *watched)
{
    (void)shutdown(socket_of(watched->connection), SHUT_RDWR);
    watched->connection = NULL;
    return watched;
}

static Watched *evict(HttpDaemon *daemon)
{
    PendingPeer pending[HTTP_CONNECTIONS_MAX];
    for (int i = 0; i < HTTP_CONNECTIONS_MAX; i++) {
        pending[i] = (PendingPeer){i, daemon->watched[i].host, daemon->watched[i].since_ns};
    }
    return hang_up(&daemon->watched[eviction_force(pending, HTTP_CONNECTIONS_MAX)]);
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode change)
{
    (void)state;
    HttpDaemon *daemon = context;
    if (change == MHD_CONNECTION_NOTIFY_CLOSED) {
        http_daemon_let_go(daemon, connection);
        return;
    }
    Watched *place = find_watched(daemon, NULL);
    *(place != NULL ? place : evict(daemon)) =
        (Watched){connection, http_remote_address(connection).host, uv_hrtime()};
}

/* A whole URL, as proxies send, overrides the Host header. */
static HttpRequest read_request(struct MHD_Connection *connection, const char *url)
{
    static const char *const schemes[] = {"http://", "https://"};
    for (int i = 0; i < COUNT_OF(schemes); i++) {
        if (strncasecmp(url, schemes[i], strlen(schemes[i])) == 0) {
            const char *authority = url + strlen(schemes[i]);
            return (HttpRequest){connection, authority, authority + strcspn(authority, "/")};
        }
    }
    return (HttpRequest){
        connection, MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST),
        url};
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, /* NOLINT(readability-non-const-parameter) */
                                  void **state)
{
    (void)version;
    (void)upload;
    (void)upload_size;
    (void)state;
    HttpDaemon *daemon = context;
    const HttpRequest request = read_request(connection, url);
    Watched *watched = find_watched(daemon, connection);
    if (watched != NULL) {
        watched->since_ns = uv_hrtime();
    }
    if (request.authority != NULL &&
        !host_allowlist_name_is_allowed(request.authority, daemon->options.host_names)) {
        return http_respond_text(
            &request, MHD_HTTP_FORBIDDEN, HTTP_PLAIN_TEXT,
            "Use this server's address, or start it with --allow-host NAME.\n");
    }
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        return http_respond_text(&request, MHD_HTTP_METHOD_NOT_ALLOWED, HTTP_PLAIN_TEXT,
                                 "Use GET.\n");
    }
    return daemon->options.handler(daemon->options.context, &request);
}

static void on_timer(uv_timer_t *timer);

static void serve(HttpDaemon *daemon)
{
    MHD_run(daemon->mhd);
    /* At its limit it stops listening, and starts again only in a run after connections close. */
    MHD_run(daemon->mhd);
    MHD_UNSIGNED_LONG_LONG wait_ms = 0;
    if (MHD_get_timeout(daemon->mhd, &wait_ms) == MHD_YES) {
        uv_timer_start(&daemon->timer, on_timer, wait_ms < REVIEW_MS ? wait_ms + 1 : REVIEW_MS, 0);
    }
    const uint64_t now_ns = uv_hrtime();
    for (int i = 0; i < HTTP_CONNECTIONS_MAX; i++) {
        Watched *watched = &daemon->watched[i];
        if (watched->connection != NULL &&
            now_ns - watched->since_ns > HTTP_REQUEST_MAX_S * SECOND_NS) {
            hang_up(watched);
        }
    }
}

static void on_timer(uv_timer_t *timer)
{
    serve(timer->data);
}

static void on_activity(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    serve(poll->data);
}

static bool refuse_address(Address address, int cause, Error *error)
{
    return error_set(error, "cannot serve HTTP on %s: %s", address_text(address).text,
                     uv_strerror(uv_translate_sys_error(cause)));
}

bool http_daemon_probe(Address address, Error *error)
{
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    if (probe < 0) {
        return refuse_address(address, errno, error);
    }
    const int yes = 1; /* So that the probe is in no server's way. */
    (void)setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    const struct sockaddr_in place = address_to_socket(address);
    const int cause = bind(probe, (const struct sockaddr *)&place, sizeof place) == 0 ? 0 : errno;
    close(probe);
    return cause == 0 || cause == EADDRINUSE || refuse_address(address, cause, error);
}

/* The usual limit of 1,024 would let idle connections keep the server from opening a file. */
static void allow_more_files(unsigned connections)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < limit.rlim_max) {
        const rlim_t wanted = limit.rlim_cur + connections + SPARE_FILES;
        limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &limit);
    }
}

HttpDaemon *http_daemon_create(uv_loop_t *loop, const HttpOptions *options, Error *error)
{
    HttpDaemon *daemon = NEW(HttpDaemon);
    daemon->options = *options;
    const struct sockaddr_in place = address_to_socket(options->address);
    const unsigned limit = HTTP_CONNECTIONS_MAX + CLOSING_MAX + (unsigned)options->upgrades_max;
    allow_more_files(limit);
    daemon->mhd = MHD_start_daemon(
        MHD_USE_EPOLL | (options->upgrades_max > 0 ? MHD_ALLOW_UPGRADE : MHD_NO_FLAG),
        options->address.port, NULL, NULL, on_request, daemon, MHD_OPTION_SOCK_ADDR, &place,
        MHD_OPTION_CONNECTION_LIMIT, limit, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)HTTP_HEADER_BYTES_MAX, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)HTTP_SILENCE_MAX_S,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, daemon, MHD_OPTION_END);
    if (daemon->mhd == NULL) {
        refuse_address(options->address, errno, error);
        free(daemon);
        return NULL;
    }
    uv_timer_init(loop, &daemon->timer);
    uv_poll_init(loop, &daemon->poll,
                 MHD_get_daemon_info(daemon->mhd, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&daemon->poll, UV_READABLE, on_activity);
    daemon->timer.data = daemon->poll.data = daemon;
    serve(daemon);
    return daemon;
}

void http_daemon_destroy(HttpDaemon *daemon)
{
    if (daemon != NULL) {
        MHD_stop_daemon(daemon->mhd);
        free(daemon);
    }
}

uint16_t http_daemon_port(const HttpDaemon *daemon)
{
    return MHD_get_daemon_info(daemon->mhd, MHD_DAEMON_INFO_BIND_PORT)->port;
}
