/* Who is here: players, bots and spectators, as the host sees and removes them. */
#pragma once

#include "server/match/match_state.h"

MatchPlayer roll_describe_client(const Match *match, const Client *client);

/* In any letter case. */
bool roll_has_name(const Match *match, const char *name);
