/* Each address's share of the seats: the cap on its clients, and the seats that it takes without
 * ever playing. The transport shares out connections in the same way. */
#pragma once

#include "server/match/match_state.h"

void quota_note_connection(Match *match, const Client *client);

/* Once a client has played, nobody can take its seat. */
void quota_note_playing(Match *match, const Client *client);

/* Whether the client's address is within its cap. The seat that `token` claims is not counted. */
bool quota_allows(const Match *match, const Client *client, Token token);

/* Whether the server is full, and has no seat for this token. */
bool quota_lacks_room(const Match *match, Token token);

/* Frees a place that has never been played from, if the newcomer has the better claim to it. */
void quota_make_room(Match *match, const Client *newcomer);
