/* Quiet ways to get a creature out of the way. */
#pragma once

#include "shared/bot/pilot.h"

/* Throws a decoy to draw the creature away from the bot and its route. False if it did not. */
bool tricks_lure(Pilot *pilot, const EntityView *creature);

/* Creeps up on an unaware guard whose back is turned, if one is within `within_m`, and strikes.
 * False if there is none. */
bool tricks_backstab(Pilot *pilot, float within_m);
