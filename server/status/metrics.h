/* The server's figures in Prometheus's text format. */
#pragma once

#include "server/status/status_source.h"
#include "shared/platform/buffer.h"

void metrics_write(const StatusSource *source, Buffer *out);
