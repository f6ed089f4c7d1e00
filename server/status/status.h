/* The state of the server, for scripts and for people. */
#pragma once

#include "server/io/buffer.h"
#include "server/status/subject.h"

/* It may be public, so it holds no player's address. */
void status_write_json(const Subject *subject, Buffer *out);

void status_write_text(const Subject *subject, Buffer *out);
