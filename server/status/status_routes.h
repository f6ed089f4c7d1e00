/* /status, /metrics and /healthz. */
#pragma once

#include "server/web/http_daemon.h"

/* Its context is a StatusSource. */
HttpHandler status_routes_serve;
