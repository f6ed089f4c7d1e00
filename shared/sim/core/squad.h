/* Creatures who move as one: followers keep formation on a leader, and cut off a runner. */
#pragma once

#include "shared/sim/core/creature.h"

/* Forms up a new squad as it is placed, where squad_muster would search the world for each. */
void squad_enlist(Entity *creature, const Entity *leader, int member);

/* Forms up the creatures of one map object, after any has fallen or joined. */
void squad_muster(World *world, int origin);

/* Acts for a squad's member where it differs from a lone creature. False where it does not. */
bool squad_follow_intent(World *world, Entity *creature, CreatureStats stats, Intent intent);
