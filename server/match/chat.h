/* Passing on what players and the host say. */
#pragma once

#include "server/match/match_state.h"

/* Only the line's scope and text are the client's to choose. */
void chat_relay(Match *match, Client *speaker, const ChatLine *said);

/* A word from the server to one client, which is neither logged nor recorded. */
void chat_tell(Match *match, Client *listener, const char *text);
