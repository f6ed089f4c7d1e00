/* The cycle that every mode shares: waiting, warm-up, play and results. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Lays out a new round, and gives everyone a fresh body. */
void round_prepare(World *world);

/* Before anything moves: starts the next round if the last is over. */
void round_open_tick(World *world);

/* After everything has: counts this tick's events, and runs the mode and the clock. */
void round_close_tick(World *world);

/* Ends play. The winner is a team, or a seat, or neither. */
void round_finish(World *world, Outcome outcome, Team team, int seat);

/* A new wind, of any direction and up to the tuned strength. */
void round_draw_wind(World *world);
