/* An HTTP port on the loop, through libmicrohttpd. It never waits for a client, answers only GET
 * and HEAD under this server's own names, and lets no crowd of idle connections keep a newcomer
 * out. */
#pragma once

#include <microhttpd.h>
#include <uv.h>

#include "protocol/transport/address.h"
#include "shared/platform/option.h"

enum {
    HTTP_CONNECTIONS_MAX = 256, /* One more closes the oldest of the address that has most. */
    HTTP_HEADER_BYTES_MAX = 32 * 1024,
    HTTP_SILENCE_MAX_S = 10,
    HTTP_REQUEST_MAX_S = 60, /* From one request to the next, however it trickles. */
};

#define HTTP_PLAIN_TEXT "text/plain; charset=utf-8"

typedef struct HttpDaemon HttpDaemon;

typedef struct {
    struct MHD_Connection *connection;
    const char *authority; /* NULL if the request names none, which no browser does. */
    const char *path;
} HttpRequest;

typedef enum MHD_Result HttpHandler(void *context, const HttpRequest *request);

typedef struct {
    Address address;
    const OptionList *host_names; /* Borrowed. See host_allowlist.h. */
    int upgrades_max;             /* Connections that may be kept, beside the others. */
    HttpHandler *handler;
    void *context;
} HttpOptions;

/* NULL if it cannot listen there. */
HttpDaemon *http_daemon_create(uv_loop_t *loop, const HttpOptions *options, Error *error);

/* Call it once the loop's handles are closed. Accepts NULL. */
void http_daemon_destroy(HttpDaemon *daemon);

/* Whether it could listen there once the port is free. */
bool http_daemon_probe(Address address, Error *error);

uint16_t http_daemon_port(const HttpDaemon *daemon);

/* The connection has been upgraded, and its limits are now its new owner's business. */
void http_daemon_let_go(HttpDaemon *daemon, struct MHD_Connection *connection);

/* NULL if the request has none of that name. */
const char *http_header(const HttpRequest *request, const char *name);

/* The two ends of the connection. */
Address http_remote_address(struct MHD_Connection *connection);
Host http_local_host(struct MHD_Connection *connection);

/* Takes over the response, which may be NULL. `headers` holds names and values in turn, to a NULL.
 */
enum MHD_Result http_respond(const HttpRequest *request, unsigned status,
                             struct MHD_Response *response, const char *const *headers);

/* Copies the text. */
enum MHD_Result http_respond_text(const HttpRequest *request, unsigned status,
                                  const char *content_type, const char *text);
