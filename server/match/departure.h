/* How a connection ends, and what becomes of its seat. Each call that takes a client frees it. */
#pragma once

#include "server/match/match_state.h"

/* We end it, and say why. */
void departure_dismiss(Match *match, Client *client, Refusal reason);

/* It has ended already. */
void departure_note(Match *match, Client *client, Refusal reason);

/* Gives up a seat that was being held. */
void departure_release_seat(Match *match, int seat);

/* Gives up those whose time has run out. */
void departure_expire_seats(Match *match);
