#include "server/status/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "server/status/host_allowlist.h"
#include "server/status/metrics.h"
#include "server/status/status.h"
#include "shared/base/memory.h"

enum { UNWATCHED_INTERVAL_MS = 50 };

#define PLAIN_TEXT "text/plain; charset=utf-8"

typedef struct {
    const char *path;
    const char *content_type;
    void (*write)(const StatusSource *source, Buffer *out);
} HttpRoute;

/* The loop that ticks is the loop that answers, so any answer shows that it is alive. */
static void write_health(const StatusSource *source, Buffer *out)
{
    (void)source;
    buffer_printf(out, "ok\n");
}

static const HttpRoute routes[] = {
    {"/status", "application/json", status_write_json},
    {"/metrics", "text/plain; version=0.0.4; charset=utf-8", metrics_write},
    {"/healthz", PLAIN_TEXT, write_health},
};

struct Http {
    const StatusSource *source;
    const OptionList *host_names;
    struct MHD_Daemon *daemon;
    bool watched; /* Whether the system can tell the loop when the daemon has work. */
    uv_poll_t poll;
    uv_timer_t timer;
    Buffer page;
};

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status,
                               const char *content_type, const char *text)
{
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(text), (void *)text, MHD_RESPMEM_MUST_COPY);
    if (response == NULL) {
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, content_type);
    MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    MHD_add_response_header(response, MHD_HTTP_HEADER_X_CONTENT_TYPE_OPTIONS, "nosniff");
    const enum MHD_Result result = MHD_queue_response(connection, status, response);
    MHD_destroy_response(response);
    return result;
}

static const char *render(Http *http, const HttpRoute *route)
{
    buffer_drop(&http->page, http->page.length);
    route->write(http->source, &http->page);
    return http->page.bytes;
}

typedef struct {
    const char *authority; /* NULL if the request names none, which no browser does. */
    const char *path;
} Target;

/* A whole URL, as proxies send, overrides the Host header. */
static Target read_target(struct MHD_Connection *connection, const char *url)
{
    static const char *const schemes[] = {"http://", "https://"};
    for (int i = 0; i < COUNT_OF(schemes); i++) {
        if (strncasecmp(url, schemes[i], strlen(schemes[i])) == 0) {
            const char *authority = url + strlen(schemes[i]);
            return (Target){authority, authority + strcspn(authority, "/")};
        }
    }
    return (Target){MHD_lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST),
                    url};
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *upload,
                                  size_t *upload_size, /* NOLINT(readability-non-const-parameter) */
                                  void **request)
{
    (void)version;
    (void)upload;
    (void)upload_size;
    (void)request;
    Http *http = context;
    const Target target = read_target(connection, url);
    if (target.authority != NULL &&
        !host_allowlist_name_is_allowed(target.authority, http->host_names)) {
        return respond(connection, MHD_HTTP_FORBIDDEN, PLAIN_TEXT,
                       "Use this server's address, or start it with --allow-host NAME.\n");
    }
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        return respond(connection, MHD_HTTP_METHOD_NOT_ALLOWED, PLAIN_TEXT, "Use GET.\n");
    }
    for (int i = 0; i < COUNT_OF(routes); i++) {
        if (strcmp(target.path, routes[i].path) == 0) {
            return respond(connection, MHD_HTTP_OK, routes[i].content_type,
                           render(http, &routes[i]));
        }
    }
    return respond(connection, MHD_HTTP_NOT_FOUND, PLAIN_TEXT,
                   "Try /status, /metrics or /healthz.\n");
}

static void on_timer(uv_timer_t *timer);

static void serve(Http *http)
{
    MHD_run(http->daemon);
    /* At its limit it stops listening, and starts again only in a run after connections close. */
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG wait_ms = UNWATCHED_INTERVAL_MS;
    if (!http->watched || MHD_get_timeout(http->daemon, &wait_ms) == MHD_YES) {
        uv_timer_start(&http->timer, on_timer, wait_ms > 0 ? wait_ms : 1, 0);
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

static struct sockaddr_in place_of(Address address)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET,
        .sin_port = htons(address.port),
        .sin_addr.s_addr = htonl(host_to_ipv4(address.host)),
    };
}

static bool refuse_address(Address address, int cause, Error *error)
{
    return error_set(error, "cannot serve HTTP on %s: %s", address_text(address).text,
                     uv_strerror(uv_translate_sys_error(cause)));
}

bool http_probe(Address address, Error *error)
{
    const int probe = socket(AF_INET, SOCK_STREAM, 0);
    if (probe < 0) {
        return refuse_address(address, errno, error);
    }
    const int yes = 1; /* So that the probe is in no server's way. */
    (void)setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    const struct sockaddr_in place = place_of(address);
    const int cause = bind(probe, (const struct sockaddr *)&place, sizeof place) == 0 ? 0 : errno;
    close(probe);
    return cause == 0 || cause == EADDRINUSE || refuse_address(address, cause, error);
}

static struct MHD_Daemon *start_daemon(Http *http, Address address)
{
    const struct sockaddr_in place = place_of(address);
    return MHD_start_daemon(
        http->watched ? MHD_USE_EPOLL : MHD_NO_FLAG, address.port, NULL, NULL, on_request, http,
        MHD_OPTION_SOCK_ADDR, &place, MHD_OPTION_CONNECTION_LIMIT, (unsigned)HTTP_CONNECTIONS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)HTTP_SILENCE_MAX_S, MHD_OPTION_END);
}

Http *http_create(uv_loop_t *loop, Address address, const OptionList *host_names,
                  const StatusSource *source, Error *error)
{
    Http *http = NEW(Http);
    http->source = source;
    http->host_names = host_names;
    http->watched = MHD_is_feature_supported(MHD_FEATURE_EPOLL) == MHD_YES;
    http->daemon = start_daemon(http, address);
    if (http->daemon == NULL) {
        refuse_address(address, errno, error);
        free(http);
        return NULL;
    }
    uv_timer_init(loop, &http->timer);
    if (http->watched) {
        uv_poll_init(loop, &http->poll,
                     MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
        uv_poll_start(&http->poll, UV_READABLE, on_activity);
    }
    http->timer.data = http->poll.data = http;
    serve(http);
    return http;
}

void http_destroy(Http *http)
{
    if (http == NULL) {
        return;
    }
    MHD_stop_daemon(http->daemon);
    buffer_release(&http->page);
    free(http);
}

uint16_t http_port(const Http *http)
{
    return MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}
