/* /status, /metrics and /healthz. It runs on the loop and never waits for a client. */
#pragma once

#include "server/status/subject.h"

enum {
    HTTP_CONNECTIONS_MAX = 256,
    HTTP_SILENCE_MAX_S = 10,
};

typedef struct Http Http;

/* NULL if it cannot listen there. */
Http *http_create(uv_loop_t *loop, Address address, const Subject *subject, Error *error);

/* Call it once the loop's handles are closed. Accepts NULL. */
void http_destroy(Http *http);

uint16_t http_port(const Http *http);
