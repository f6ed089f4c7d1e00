/* Getting somewhere without being seen or heard. */
#pragma once

#include "shared/bot/pilot.h"

/* Takes a route round the cones, sneaks within earshot, and waits or steps aside when going on
 * would get it seen. The longer it gets no nearer, the more it dares. */
void stealth_move_to(Pilot *pilot, Vec2 goal);

/* Stays where it is, unless a cone is coming. */
void stealth_lie_low(Pilot *pilot);

/* The creature that has kept stealth_move_to from getting nearer for this long, or NULL. */
const EntityView *stealth_blocker(const Pilot *pilot, float for_s);
