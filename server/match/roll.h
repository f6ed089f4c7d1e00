/* Who is here: players, bots and spectators, as the host sees and removes them. */
#pragma once

#include "server/match/match_state.h"
#include "shared/game/unique_name.h"

MatchPlayer roll_describe_client(const Match *match, const Client *client);

/* In any letter case. The world alone cannot choose one, because it knows nothing of spectators. */
UniqueName roll_free_name(const Match *match, const char *wanted);
