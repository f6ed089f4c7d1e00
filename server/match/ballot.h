/* The players' vote for the next map and mode. */
#pragma once

#include "server/match/match_state.h"

/* Offers the same again, another shipped map and a fresh one, unless the host allows no votes.
 * One of the last two keeps the mode, and the other changes it. */
void ballot_open(Match *match);
void ballot_close(Match *match);

/* A player may change their mind. Spectators have no vote. */
void ballot_cast(Match *match, Client *client, int choice);

/* Brings the totals up to date, after a vote or a departure. */
void ballot_count(Match *match);

/* VOTE_NONE if nobody voted. A tie goes to the first of the tied. */
int ballot_winner(const Match *match);
