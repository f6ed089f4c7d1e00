/* Getting from place to place. */
#pragma once

#include "shared/bot/pilot.h"

/* The direction of the next step toward `goal`, or zero once it is as near as it can get. The
 * route is planned again from time to time, and when the goal moves. `extra_cost` is optional, and
 * its context is the pilot. */
Vec2 navigation_heading(Pilot *pilot, Vec2 goal, PathTileCost *extra_cost);

/* Moves and faces that way. If something has been blocking it, it steps aside for a moment. */
void navigation_walk(Pilot *pilot, Vec2 heading);

/* Runs the shortest way. */
void navigation_run_to(Pilot *pilot, Vec2 goal);

/* Somewhere to go for want of anything better. It changes on arrival. */
Vec2 navigation_roam_goal(Pilot *pilot);
