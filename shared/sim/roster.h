/* What a host does with the seats of a world: joining, leaving, returning and choosing sides. */
#pragma once

#include "shared/base/error.h"
#include "shared/game/scoreboard.h"
#include "shared/game/weapon.h"

typedef struct World World;

/* Returns the seat, or SEAT_NONE if all are taken. The name is cleaned and cut. */
int world_join(World *world, const char *name, bool bot);

/* The same for a person who is not ready yet: the seat starts away, with no body. */
int world_reserve(World *world, const char *name);

void world_leave(World *world, int seat);

/* Takes a seat's body out of play but keeps its standing, or brings it back. */
void world_set_away(World *world, int seat, bool away);

/* Sets the seat away. The wounded pay as for a death, so that pulling the plug is no escape.
 * True if that made events, which name the seat until the next step has published them. */
bool world_lose_link(World *world, int seat);

/* Before a team match starts. A bot crosses the other way to keep the sides even, and with no
 * bot they may not grow too uneven. The error is for the player. */
bool world_switch_team(World *world, int seat, Error *error);

/* Marks a place for the seat's team, replacing their last mark. Any position is safe to pass. */
void world_ping(World *world, int seat, Vec2 position);

int world_seat_count(const World *world);
int world_people_present(const World *world);
const PlayerInfo *world_standings(const World *world);

/* Whether players have anything to hide from one another. */
bool world_has_rivals(const World *world);
bool world_has_two_teams(const World *world);

/* A player who has a body starts afresh at that team's spawn. */
void world_set_team(World *world, int seat, Team team);

/* All that a player would shed by leaving and joining again. */
typedef struct {
    PlayerInfo standing;
    int round_number;
    Tick respawn_tick;
    WeaponState weapons[WEAPON_COUNT];
} SeatRecord;

SeatRecord world_seat_record(const World *world, int seat);

/* Takes a seat that was just reserved. Of an earlier round only the totals carry over. */
void world_restore_seat(World *world, int seat, const SeatRecord *record);

/* Whether a round would lose its result if it ended now. */
bool world_round_is_under_way(const World *world);

/* Shows the results for this much longer. */
void world_extend_results(World *world, int ticks);

/* It counts only in the lobby and during the results. */
void world_set_ready(World *world, int seat, bool ready);

/* From 0 to PLAYER_COLOURS - 1. Whoever had it without choosing it takes the seat's old one. */
void world_set_colour(World *world, int seat, int colour);

bool world_leave_lobby(World *world, Error *error);

/* Ends any round, with no result. */
void world_call_lobby(World *world);
