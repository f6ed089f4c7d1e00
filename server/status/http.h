/* /status, /metrics and /healthz. It runs on the loop and never waits for a client. */
#pragma once

#include "server/status/status_source.h"
#include "shared/platform/option.h"

enum {
    HTTP_CONNECTIONS_MAX = 256,
    HTTP_SILENCE_MAX_S = 10,
};

typedef struct Http Http;

/* NULL if it cannot listen there. `host_names` is borrowed: see host_name.h. */
Http *http_create(uv_loop_t *loop, Address address, const OptionList *host_names,
                  const StatusSource *source, Error *error);

/* Whether it could listen there once the port is free. */
bool http_probe(Address address, Error *error);

/* Call it once the loop's handles are closed. Accepts NULL. */
void http_destroy(Http *http);

uint16_t http_port(const Http *http);
