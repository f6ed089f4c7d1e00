/* Getting somewhere without being seen or heard. */
#pragma once

#include "shared/bot/mind.h"

/* Takes a route round the cones, sneaks within earshot, and waits or steps aside when going on
 * would get it seen. The longer it gets no nearer, the more it dares. */
void stealth_move_to(Mind *mind, Vec2 goal);

/* Stays where it is, unless a cone is coming. */
void stealth_lie_low(Mind *mind);

/* The creature that has kept stealth_move_to from getting nearer for this long, or NULL. */
const Sighting *stealth_blocker(const Mind *mind, float for_s);
