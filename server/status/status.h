/* The state of the server, for scripts and for people. */
#pragma once

#include "server/status/status_source.h"
#include "shared/platform/buffer.h"

/* It may be public, so it holds no player's address. */
void status_write_json(const StatusSource *source, Buffer *out);

void status_write_text(const StatusSource *source, Buffer *out);
