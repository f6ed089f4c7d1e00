/* The player's controls, cut into one input for each tick, predicted and sent. */
#pragma once

#include "protocol/session/session_state.h"

/* Once for each update. */
void uplink_send(Session *session, Input input);
