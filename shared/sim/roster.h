/* What a host does with the seats of a world, beyond joining and leaving. */
#pragma once

#include "shared/sim/world.h"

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

/* These two take a seat that was just reserved. Of an earlier round only the totals carry over. */

void world_restore_seat(World *world, int seat, const SeatRecord *record);

/* The seat gets no body before the record's would have. */
void world_inherit_wait(World *world, int seat, const SeatRecord *record);

/* Whether a round would lose its result if it ended now. */
bool world_round_is_under_way(const World *world);

/* Shows the results for this much longer. */
void world_extend_results(World *world, int ticks);
