/* Passing on what players and the host say. */
#pragma once

#include "server/match/match_state.h"

/* Only the line's scope and text are the client's to choose. */
void chat_relay(Match *match, Client *speaker, const ChatLine *said);
