/* Snapshots as they come: into the replica, the statistics, the clocks and the prediction. */
#pragma once

#include "protocol/session/session_state.h"

/* The map is loaded, and all that was known of the last one is void. */
void arrivals_expect_new_map(Session *session);

void arrivals_take(Session *session, const uint8_t *data, size_t size);

/* Once for each update, after all that has come. */
void arrivals_settle(Session *session);
