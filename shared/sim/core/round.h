/* What every mode shares: sides, the cycle of warm-up, play and results, and objectives. */
#pragma once

#include "shared/sim/core/entity.h"
#include "shared/sim/core/event_log.h"

/* Whether that number is a seat whose player is here. */
bool seat_is_playing(const World *world, int seat);
int seats_playing(const World *world);

/* With those who are away, who may only be loading the map. */
int seats_taken(const World *world);

int people_seated(const World *world);

/* Puts everyone on the side that the mode calls for. */
void seats_deal_teams(World *world);

int team_size(const World *world, Team team);
Team team_for_newcomer(const World *world);

/* Lays out a new round, and gives everyone a fresh body. */
void round_prepare(World *world);

/* Before anything moves: starts the next round if the last is over. */
void round_open_tick(World *world);

/* After everything has: counts this tick's events, and runs the mode and the clock. */
void round_close_tick(World *world);

/* The host's, or the map's if the host has left it alone, and no more than the mode's own. */
float round_length_s(const World *world);

/* The results have run their time. */
bool round_is_over(const World *world);

/* Ends play. The winner is a team, or a seat, or neither. */
void round_finish(World *world, Outcome outcome, Team team, int seat);

/* A new wind, of any direction and up to the tuned strength. */
void round_draw_wind(World *world);

/* Passes that objective and all before it, so nobody is left behind by their own cleverness. */
void objective_pass(World *world, int seat, int step);

/* Passes the objectives that this tick's events fulfil. */
void objectives_follow_events(World *world);
