/* Getting somewhere unseen and unheard, and quiet ways to get a creature out of the way. */
#pragma once

#include "shared/bot/agent.h"

/* Takes a route round the cones, sneaks within earshot, and waits or steps aside when going on
 * would get it seen. The longer it gets no nearer, the more it dares. */
void stealth_move_to(Agent *agent, Vec2 goal);

/* Stays where it is, unless a cone is coming. */
void stealth_lie_low(Agent *agent);

/* The creature that has kept stealth_move_to from getting nearer for this long, or NULL. */
const EntityView *stealth_blocker(const Agent *agent, float for_s);

/* Throws a lure to draw the creature away from the bot and its route. False if it did not. */
bool stealth_lure(Agent *agent, const EntityView *creature);

/* Creeps up on an unaware creature whose back is turned, if one is within `within_m`, and strikes.
 * False if there is none. */
bool stealth_backstab(Agent *agent, float within_m);
bool stealth_backstab_this(Agent *agent, const EntityView *victim, float within_m);
