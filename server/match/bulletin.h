/* What everyone may know, sent reliably as it changes: tuning, round, roster, ballot and pause. */
#pragma once

#include "server/match/match_state.h"

/* By when a client must be sent what is only news of others: their scores, and deaths unseen. */
uint64_t bulletin_hearsay_due_ns(const Match *match);

/* Sends one message to every admitted client. */
void bulletin_broadcast(Match *match, const Message *message);

/* Tells admitted clients what has changed since the last call. */
void bulletin_publish(Match *match);

/* Tells a newcomer all that the others have been told. */
void bulletin_brief(Match *match, Client *client);
