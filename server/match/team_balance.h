/* Keeping two teams even, in people as well as in numbers. It does nothing in other modes. */
#pragma once

#include "server/match/player_list.h"

typedef struct TeamBalance TeamBalance;

TeamBalance *team_balance_create(World *world, const PlayerList *players);
void team_balance_destroy(TeamBalance *balance);

/* A newcomer goes to the team with fewer people. One who resumes a round keeps their side. */
void team_balance_place(TeamBalance *balance, int seat, bool resumed);

/* At a player's own wish. The error is for them. */
bool team_balance_switch(TeamBalance *balance, int seat, Error *error);

/* At the host's word, in any phase. */
void team_balance_assign(TeamBalance *balance, int seat, Team team);

/* Before each step: evens the teams as a warm-up starts, and again as it ends. */
void team_balance_review(TeamBalance *balance);

/* The last bot of the largest team that has one. */
int team_balance_spare_bot(const TeamBalance *balance);

/* A new bot goes to the smaller team. */
void team_balance_place_bot(TeamBalance *balance, int seat);
