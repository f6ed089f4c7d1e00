/* The words that reports use for the game's enumerations. Scripts rely on them. */
#pragma once

#include <stddef.h>

#include "shared/game/scoreboard.h"

static inline const char *name_of_phase(Phase phase)
{
    static const char *const names[] = {"waiting", "warmup", "play", "results", "lobby"};
    return names[phase];
}

static inline const char *name_of_outcome(Outcome outcome)
{
    static const char *const names[] = {"none", "won", "lost", "drawn"};
    return names[outcome];
}

static inline const char *name_of_team(Team team)
{
    static const char *const names[TEAM_COUNT] = {"none", "blue", "orange"};
    return names[team];
}

/* A player or a team. NULL unless one of them won. */
static inline const char *name_of_winner(const Round *round, const PlayerInfo *player_infos)
{
    if (round->outcome != OUTCOME_WON || round->mode == MODE_HEIST) {
        return NULL;
    }
    return round->winning_seat != SEAT_NONE ? player_infos[round->winning_seat].name
                                            : name_of_team(round->winning_team);
}
