#include "server/venue/venue.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/discovery/responder.h"
#include "protocol/transport/socket_address.h"
#include "server/app/signals.h"
#include "server/config/values.h"
#include "server/venue/venue_page.h"
#include "server/web/http_daemon.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

enum { ASK_EVERY_MS = 1000, FILE_BYTES_MAX = 1 << 16 };

typedef struct {
    Address addresses[DIRECTORY_LISTINGS_MAX];
    int count;
} MatchList;

typedef struct {
    const char *path;
    uv_loop_t loop;
    Signals signals;
    uv_udp_t socket;
    uv_timer_t asking;
    HttpDaemon *http;
    MatchList listed;
    Directory running;
    Responder responder; /* For its rate limits alone: a referral carries no id. */
    Error last_fault;
    int next_referred;
    char received[DISCOVERY_DATAGRAM_BYTES];
} Venue;

static bool read_list(const char *path, MatchList *list, Error *error)
{
    FileData text;
    if (!text_file_read(path, FILE_BYTES_MAX, &text, error)) {
        return false;
    }
    MatchList read = {0};
    bool sound = true;
    char *rest = text.bytes;
    int number = 0;
    for (char *line; sound && (line = text_file_next_line(&rest)) != NULL;) {
        number++;
        line[strcspn(line, "#")] = '\0';
        char word[HOST_NAME_BYTES];
        if (text_copy(word, sizeof word, line) > 0) {
            sound =
                read.count < DIRECTORY_LISTINGS_MAX
                    ? value_to_address(word, &read.addresses[read.count++], error)
                    : error_set(error, "a venue lists at most %d matches", DIRECTORY_LISTINGS_MAX);
        }
    }
    free(text.bytes);
    *list = sound ? read : *list;
    return sound || error_set(error, "%s:%d: %s", path, number, error->text);
}

static void send_to(Venue *venue, Address address, DiscoveryDatagram datagram)
{
    const struct sockaddr_in to = address_to_socket(address);
    const uv_buf_t buffer = uv_buf_init((char *)datagram.bytes, (unsigned)datagram.size);
    uv_udp_try_send(&venue->socket, &buffer, 1, (const struct sockaddr *)&to);
}

static bool is_listed(const Venue *venue, Address address)
{
    for (int i = 0; i < venue->listed.count; i++) {
        if (address_equal(venue->listed.addresses[i], address)) {
            return true;
        }
    }
    return false;
}

/* A match that has left the file is draining, so it is dropped at once. */
static void ask(uv_timer_t *timer)
{
    Venue *venue = timer->data;
    Error fault = {""};
    if (!read_list(venue->path, &venue->listed, &fault) &&
        strcmp(fault.text, venue->last_fault.text) != 0) {
        log_warning("%s; the last list stays", fault.text);
    }
    venue->last_fault = fault;
    for (int i = venue->running.count - 1; i >= 0; i--) {
        if (!is_listed(venue, venue->running.listings[i].address)) {
            directory_remove(&venue->running, i);
        }
    }
    directory_forget_silent(&venue->running, uv_hrtime());
    for (int i = 0; i < venue->listed.count; i++) {
        send_to(venue, venue->listed.addresses[i], directory_query(uv_hrtime()));
    }
}

/* More matches than fit one answer take turns. */
static void refer(Venue *venue, Address asker, uint64_t token)
{
    const Directory *running = &venue->running;
    Referral referral = {.token = token};
    for (; referral.count < min_int(running->count, REFERRAL_ADDRESSES_MAX); referral.count++) {
        venue->next_referred = (venue->next_referred + 1) % running->count;
        referral.addresses[referral.count] = running->listings[venue->next_referred].address;
    }
    send_to(venue, asker, advert_write_referral(&referral));
}

static void lend_buffer(uv_handle_t *socket, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    Venue *venue = socket->data;
    *buffer = uv_buf_init(venue->received, sizeof venue->received);
}

static void hear(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                 const struct sockaddr *sender, unsigned flags)
{
    (void)flags;
    Venue *venue = socket->data;
    if (size <= 0 || sender == NULL) {
        return;
    }
    const Address from = address_from_socket((const struct sockaddr_in *)sender);
    const uint8_t *data = (const uint8_t *)buffer->base;
    uint64_t token;
    if (responder_accept(&venue->responder, from, data, (size_t)size, uv_hrtime(), &token)) {
        refer(venue, from, token);
    } else if (is_listed(venue, from)) {
        directory_hear(&venue->running, from, data, (size_t)size, uv_hrtime());
    }
}

static enum MHD_Result serve(void *context, const HttpRequest *request)
{
    const Venue *venue = context;
    if (strcmp(request->path, "/healthz") == 0) {
        return http_respond_text(request, MHD_HTTP_OK, HTTP_PLAIN_TEXT, "ok\n");
    }
    if (strcmp(request->path, "/play") == 0) {
        const Listing *match = venue_choose(&venue->running);
        char link[sizeof(AddressText) + sizeof "http:///"] = "/";
        if (match != NULL) {
            (void)snprintf(link, sizeof link, "http://%s/", address_text(match->address).text);
        }
        return http_respond(request, MHD_HTTP_SEE_OTHER,
                            MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT),
                            (const char *const[]){"Location", link, NULL});
    }
    if (strcmp(request->path, "/") != 0) {
        return http_respond_text(request, MHD_HTTP_NOT_FOUND, HTTP_PLAIN_TEXT, "Try / or /play.\n");
    }
    char *page = venue_page_make(&venue->running);
    const enum MHD_Result result =
        http_respond_text(request, MHD_HTTP_OK, "text/html; charset=utf-8", page);
    free(page);
    return result;
}

/* The page and the referrals share one port number, as a match's do. */
static bool open_ports(Venue *venue, const ServerSettings *settings, Error *error)
{
    HttpOptions options = {{.port = (uint16_t)settings->port},
                           &settings->allow_host,
                           .handler = serve,
                           .context = venue};
    if (!value_to_host(settings->bind, &options.address.host, error)) {
        return false;
    }
    venue->http = http_daemon_create(&venue->loop, &options, error);
    if (venue->http == NULL) {
        return false;
    }
    options.address.port = http_daemon_port(venue->http);
    const struct sockaddr_in own = address_to_socket(options.address);
    int status = uv_udp_bind(&venue->socket, (const struct sockaddr *)&own, 0);
    status = status == 0 ? uv_udp_recv_start(&venue->socket, lend_buffer, hear) : status;
    if (status != 0) {
        return error_set(error, "cannot use UDP port %d: %s", options.address.port,
                         uv_strerror(status));
    }
    log_info("listing the matches in %s at http://%s/", venue->path,
             address_text(options.address).text);
    return true;
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle)) {
        uv_close(handle, NULL);
    }
}

int venue_run(const ServerSettings *settings)
{
    Venue *venue = NEW(Venue);
    venue->path = settings->venue;
    venue->responder = responder_make(0);
    REQUIRE(uv_loop_init(&venue->loop) == 0);
    signals_watch(&venue->signals, &venue->loop);
    uv_udp_init(&venue->loop, &venue->socket);
    uv_timer_init(&venue->loop, &venue->asking);
    venue->socket.data = venue->asking.data = venue;
    Error error;
    const bool opened =
        read_list(venue->path, &venue->listed, &error) && open_ports(venue, settings, &error);
    if (opened) {
        uv_timer_start(&venue->asking, ask, 0, ASK_EVERY_MS);
        uv_run(&venue->loop, UV_RUN_DEFAULT);
    } else {
        log_error("%s", error.text);
    }
    signals_ignore_terminate(&venue->signals);
    uv_walk(&venue->loop, close_handle, NULL);
    uv_run(&venue->loop, UV_RUN_DEFAULT);
    REQUIRE(uv_loop_close(&venue->loop) == 0);
    http_daemon_destroy(venue->http);
    free(venue);
    return opened ? EXIT_SUCCESS : EXIT_FAILURE;
}
