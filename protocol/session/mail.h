/* The server's reliable messages. */
#pragma once

#include "protocol/session/session_state.h"

/* One packet of them. A malformed one ends the session. */
void mail_take(Session *session, const uint8_t *data, size_t size);
