/* Guards who move as one: followers keep formation on a leader, and cut off a runner. */
#pragma once

#include "shared/sim/creatures/creature.h"

/* Forms up the guards of one map object, after any has fallen or joined. */
void squad_muster(World *world, int origin);

/* Acts for a squad's member where it differs from a lone guard. False where it does not. */
bool squad_follow_intent(World *world, Entity *guard, CreatureStats stats, Intent intent);
