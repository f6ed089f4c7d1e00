#include "server/status/status_routes.h"

#include "server/status/metrics.h"
#include "server/status/status.h"
#include "shared/base/memory.h"

/* The loop that ticks is the loop that answers, so any answer shows that it is alive. */
static void write_health(const StatusSource *source, Buffer *out)
{
    (void)source;
    buffer_printf(out, "ok\n");
}

static const struct {
    const char *path;
    const char *content_type;
    void (*write)(const StatusSource *source, Buffer *out);
} routes[] = {
    {"/status", "application/json", status_write_json},
    {"/metrics", "text/plain; version=0.0.4; charset=utf-8", metrics_write},
    {"/healthz", HTTP_PLAIN_TEXT, write_health},
};

enum MHD_Result status_routes_serve(void *context, const HttpRequest *request)
{
    for (int i = 0; i < COUNT_OF(routes); i++) {
        if (strcmp(request->path, routes[i].path) == 0) {
            Buffer page = {0};
            routes[i].write(context, &page);
            const enum MHD_Result result =
                http_respond_text(request, MHD_HTTP_OK, routes[i].content_type, page.bytes);
            buffer_release(&page);
            return result;
        }
    }
    return http_respond_text(request, MHD_HTTP_NOT_FOUND, HTTP_PLAIN_TEXT,
                             "Try /status, /metrics or /healthz.\n");
}
