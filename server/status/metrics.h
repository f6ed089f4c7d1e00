/* The server's figures in Prometheus's text format. */
#pragma once

#include "server/io/buffer.h"
#include "server/status/subject.h"

void metrics_write(const Subject *subject, Buffer *out);
