/* What everyone may know about the match: the round, and each player's standing. */
#pragma once

#include <stdbool.h>

#include "shared/game/ids.h"
#include "shared/game/mode.h"
#include "shared/game/units.h"
#include "shared/math/vec2.h"

typedef enum { PHASE_WAITING, PHASE_WARMUP, PHASE_PLAY, PHASE_RESULTS, PHASE_LOBBY } Phase;

static inline bool phase_precedes_play(Phase phase)
{
    return phase != PHASE_PLAY && phase != PHASE_RESULTS;
}

enum { PLAYER_COLOURS = 8 };

/* A heist is won or lost by all. Other rounds are won by a seat or a team, or drawn. */
typedef enum { OUTCOME_NONE, OUTCOME_WON, OUTCOME_LOST, OUTCOME_DRAWN } Outcome;

/* The campaign's file stores these by name. */
typedef enum { STAR_LOOT = 1, STAR_UNSEEN = 2, STAR_TIME = 4 } Star;
enum { STAR_COUNT = 3 };

typedef struct {
    ModeId mode;
    Phase phase;
    int number;                  /* From 1, counted over the whole evening. */
    Tick phase_end_tick;         /* Zero when no clock runs. */
    Vec2 wind;                   /* In m/s². */
    int goal;                    /* Treasures to deliver, or the score that wins. */
    int team_scores[TEAM_COUNT]; /* In a heist, TEAM_BLUE's counts the deliveries. */
    Outcome outcome;
    Team winning_team;
    int winning_seat;
    int is_dark;         /* Cones reach their full range only onto lit ground. */
    int stage;           /* The half of a hunt, or the volley, from 1. */
    Tick stage_end_tick; /* When the volley is fired. Zero while it flies. */
    float field_m;  /* The radius of the safe ground round the map's middle, once it shrinks. */
    int to_beat;    /* In a hunt's second half, what the first half's thieves delivered. */
    unsigned stars; /* Star bits, for a heist on a map that has a par. */
} Round;

/* Its results are only a pause before the same map is played with the sides swapped. */
static inline bool round_is_first_half(const Round *round)
{
    return mode_info(round->mode)->sides == SIDES_THIEVES_AND_WARDENS && round->stage == 1;
}

typedef struct {
    bool taken;
    bool away; /* Disconnected, with the seat held for their return. */
    bool bot;  /* A fill-in bot. */
    char name[NAME_BYTES];
    Team team;
    /* This round. */
    int score;
    int kills;
    int deaths;
    int backstabs;
    int spotted;
    int deliveries;
    int revives;
    /* The evening's finished rounds. */
    int total_score;
    int wins;

    int ready;  /* To leave the lobby or the results. */
    int colour; /* One more than the one that they chose, or zero. */
} PlayerInfo;

static inline int player_colour(const PlayerInfo *player, int seat)
{
    return (player->colour > 0 ? player->colour - 1 : seat) % PLAYER_COLOURS;
}

static inline bool team_is_shared(Team a, Team b)
{
    return a != TEAM_NONE && a == b;
}
