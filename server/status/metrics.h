/* The server's figures in Prometheus's text format. */
#pragma once

#include "server/io/buffer.h"
#include "server/status/status_source.h"

void metrics_write(const StatusSource *source, Buffer *out);
