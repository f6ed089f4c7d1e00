/* Getting the map to each client. A player has no body from the offer until they are ready. */
#pragma once

#include "server/match/match_state.h"

/* The map has changed: every admitted client starts again on the new one. */
void map_feed_change(Match *match);

void map_feed_offer(Match *match, Client *client);

/* Sends the next pieces, as fast as the client takes them. */
void map_feed_continue(Match *match, Client *client);

/* One that is ready for an earlier map is ignored. */
void map_feed_note_ready(Match *match, Client *client, int serial);
