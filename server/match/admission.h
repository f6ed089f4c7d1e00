/* From a hello to a seat: version, ban, password, token and room, in that order. Each call may
 * refuse the client, which is then gone. */
#pragma once

#include "server/match/match_state.h"

void admission_take_hello(Match *match, Client *client, const Hello *hello);
void admission_take_proof(Match *match, Client *client, const Proof *proof);

/* Admits a client who has passed the checks, as soon as it is clear whose seat its token names. */
void admission_settle(Match *match, Client *client);
