/* The players' vote for the next map and mode. */
#pragma once

#include "server/match/match_state.h"

/* Offers two shipped maps and a fresh one, unless the host allows no votes. */
void ballot_open(Match *match);
void ballot_close(Match *match);

/* A player may change their mind. Spectators have no vote. */
void ballot_cast(Match *match, Client *client, int choice);

/* Brings the totals up to date, after a vote or a departure. */
void ballot_count(Match *match);

/* False if nobody voted. A tie goes to the first of the tied. */
bool ballot_winner(const Match *match, BallotChoice *winner);
