/* Who is here: players, bots and spectators, as the host sees and removes them. */
#pragma once

#include "server/match/match_state.h"

MatchPlayer roll_describe_client(const Match *match, const Client *client);

typedef struct {
    char text[NAME_BYTES];
} RollName;

/* The name that is wanted, with a number if anyone here has it in any letter case. The world alone
 * cannot choose one, because it knows nothing of spectators. */
RollName roll_free_name(const Match *match, const char *wanted);
