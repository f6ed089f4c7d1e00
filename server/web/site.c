#include "server/web/site.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/messages/bits.h"
#include "protocol/messages/map_blob.h"
#include "protocol/transport/enet/resolver.h"
#include "protocol/transport/web/web_listener.h"
#include "server/maps/mapload.h"
#include "server/web/host_allowlist.h"
#include "server/web/http_daemon.h"
#include "server/web/join_addresses.h"
#include "server/web/page_files.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/game/map/map.h"

#define INDEX "index.html"

static const char POLICY[] =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; "

    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Site {
    SiteOptions options;
    HttpDaemon *daemon;
    Transport *transport;
    Host lan_host;
    BitWriter lesson_map;
    bool has_had_guests;
};

static const PageFile *find_file(const char *path)
{
    const size_t build_length = strlen(page_build);
    const bool in_build = path[0] == '/' && strncmp(path + 1, page_build, build_length) == 0 &&
                          path[1 + build_length] == '/';
    const char *name = in_build ? path + build_length + 2 : strcmp(path, "/") == 0 ? INDEX : "";
    for (const PageFile *file = page_files; file->name != NULL; file++) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}

static const char *content_type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".svg", "image/svg+xml"},
    };
    for (int i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(strrchr(name, '.'), types[i][0]) == 0) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static enum MHD_Result serve_file(const HttpRequest *request, const PageFile *file)
{
    const char *encodings = http_header(request, MHD_HTTP_HEADER_ACCEPT_ENCODING);
    const bool gzip = encodings != NULL && strstr(encodings, "gzip") != NULL;
    const PageBytes bytes = gzip ? file->gzipped : file->plain;
    const size_t size = (uintptr_t)bytes.end - (uintptr_t)bytes.start;
    const char *const headers[] = {
        "Content-Type",
        content_type_of(file->name),
        "Cache-Control",
        strcmp(file->name, INDEX) == 0 ? "no-store" : "max-age=31536000, immutable",
        "Content-Security-Policy",
        POLICY,
        "Cross-Origin-Resource-Policy",
        "same-origin",
        "Referrer-Policy",
        "no-referrer",
        "Vary",
        "Accept-Encoding",
        gzip ? "Content-Encoding" : NULL,
        "gzip",
        NULL,
    };
    return http_respond(
        request, MHD_HTTP_OK,
        MHD_create_response_from_buffer(size, (void *)bytes.start, MHD_RESPMEM_PERSISTENT),
        headers);
}

static enum MHD_Result keep_last_forwarded(void *last, enum MHD_ValueKind kind, const char *name,
                                           const char *value)
{
    (void)kind;
    if (text_equal_ignoring_case(name, "X-Forwarded-For")) {
        *(const char **)last = value;
    }
    return MHD_YES;
}

static Address client_address(const Site *site, struct MHD_Connection *connection)
{
    const char *forwarded = NULL;
    MHD_get_connection_values(connection, MHD_HEADER_KIND, keep_last_forwarded, &forwarded);
    Address address = http_remote_address(connection);
    address.host = host_behind_proxies(address.host, forwarded, site->options.trusted_proxies);
    return address;
}

static void release_socket(void *handle)
{
    MHD_upgrade_action(handle, MHD_UPGRADE_ACTION_CLOSE);
}

static void on_upgrade(void *context, struct MHD_Connection *connection, void *state,
                       const char *early, size_t early_size, MHD_socket socket,
                       struct MHD_UpgradeResponseHandle *handle)
{
    (void)state;
    (void)early;
    Site *site = context;
    http_daemon_let_go(site->daemon, connection);
    /* A client must wait for our answer before it sends a frame. */
    if (early_size > 0 || site->transport == NULL) {
        release_socket(handle);
        return;
    }
    /* Behind a proxy, the address that was dialled is of no use to the browser. */
    const Host dialled = http_local_host(connection);
    const bool serves_dialled = host_is_any(transport_address(site->options.udp).host);
    const WebCaller caller = {
        {socket, release_socket, handle},
        client_address(site, connection),
        {serves_dialled ? dialled : HOST_ANY,
         serves_dialled && host_equal(dialled, site->lan_host) ? HOST_ANY : site->lan_host},
    };
    web_listener_adopt(site->transport, &caller);
}

static enum MHD_Result serve_websocket(Site *site, const HttpRequest *request)
{
    const char *upgrade = http_header(request, MHD_HTTP_HEADER_UPGRADE);
    const char *version = http_header(request, "Sec-WebSocket-Version");
    const char *key = http_header(request, "Sec-WebSocket-Key");
    char accept[WEBSOCKET_ACCEPT_BYTES];
    if (upgrade == NULL || !text_equal_ignoring_case(upgrade, "websocket") || version == NULL ||
        strcmp(version, "13") != 0 || key == NULL || !websocket_accept_key(key, accept)) {
        return http_respond_text(request, MHD_HTTP_BAD_REQUEST, HTTP_PLAIN_TEXT,
                                 "This is the game's WebSocket.\n");
    }
    return http_respond(
        request, MHD_HTTP_SWITCHING_PROTOCOLS, MHD_create_response_for_upgrade(on_upgrade, site),
        (const char *[]){"Upgrade", "websocket", "Sec-WebSocket-Accept", accept, NULL});
}

static enum MHD_Result serve(void *context, const HttpRequest *request)
{
    Site *site = context;
    const char *origin = http_header(request, MHD_HTTP_HEADER_ORIGIN);
    if (origin != NULL &&
        !host_allowlist_origin_is_allowed(origin, request->authority, site->options.host_names)) {
        return http_respond_text(request, MHD_HTTP_FORBIDDEN, HTTP_PLAIN_TEXT,
                                 "Only this server's own page may ask.\n");
    }
    if (strcmp(request->path, "/ws") == 0) {
        return serve_websocket(site, request);
    }
    if (strcmp(request->path, "/lesson.map") == 0) {
        const char *const headers[] = {"Content-Type", "application/octet-stream", "Cache-Control",
                                       "no-store", NULL};
        return http_respond(request, MHD_HTTP_OK,
                            MHD_create_response_from_buffer(bits_written_bytes(&site->lesson_map),
                                                            site->lesson_map.data,
                                                            MHD_RESPMEM_PERSISTENT),
                            headers);
    }
    const PageFile *file = find_file(request->path);
    if (file == NULL) {
        return http_respond_text(request, MHD_HTTP_NOT_FOUND, HTTP_PLAIN_TEXT,
                                 "The game is at /.\n");
    }
    if (!site->has_had_guests && strcmp(file->name, INDEX) == 0) {
        site->has_had_guests = !host_is_own(client_address(site, request->connection).host);
    }
    return serve_file(request, file);
}

Site *site_create(uv_loop_t *loop, const SiteOptions *options, Error *error)
{
    if (page_files[0].name == NULL) {
        error_set(error, "this server was built with no page");
        return NULL;
    }
    Site *site = NEW(Site);
    site->options = *options;
    const MapOptions map_options = map_options_defaults();
    Map *range = mapload_unchecked("range", &map_options, &(Notes){0}, error);
    REQUIRE(range != NULL);
    site->lesson_map = map_encode_whole(range);
    map_destroy(range);
    site->lan_host = join_addresses_find(transport_address(options->udp)).addresses[0].host;
    site->transport = web_listener_create(options->udp->options, options->udp, page_build, error);
    const HttpOptions http = {options->address, options->host_names,
                              transport_peer_limit(options->udp), serve, site};
    site->daemon = site->transport != NULL ? http_daemon_create(loop, &http, error) : NULL;
    if (site->daemon == NULL) {
        site_destroy(site);
        return NULL;
    }
    site->options.address.port = http_daemon_port(site->daemon);
    return site;
}

void site_destroy(Site *site)
{
    if (site != NULL) {
        transport_destroy(site->transport);
        site->transport = NULL;
        http_daemon_destroy(site->daemon);
        free(site->lesson_map.data);
        free(site);
    }
}

Transport *site_transport(const Site *site)
{
    return site->transport;
}

Address site_address(const Site *site)
{
    return site->options.address;
}

bool site_has_had_guests(const Site *site)
{
    return site->has_had_guests;
}
