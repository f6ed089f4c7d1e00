/* Getting from place to place. */
#pragma once

#include "shared/bot/agent.h"

/* The direction of the next step toward `goal`, or zero once it is as near as it can get. The
 * route is planned again from time to time, and when the goal moves. `extra_cost` is optional, and
 * its context is the agent. */
Vec2 navigation_heading(Agent *agent, Vec2 goal, PathTileCost *extra_cost);

/* Moves and faces that way. If something has been blocking it, it steps aside for a moment. */
void navigation_walk(Agent *agent, Vec2 heading);

/* Runs the shortest way. */
void navigation_run_to(Agent *agent, Vec2 goal);

/* Somewhere to go for want of anything better. It changes on arrival. */
Vec2 navigation_roam_goal(Agent *agent);
