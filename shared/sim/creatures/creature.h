/* What all creatures share: one awareness, and the usual ways of acting on it. */
#pragma once

#include "shared/sim/core/world_state.h"

void creature_start(World *world, Entity *creature, const SpawnKeys *keys);

/* Feeds the last tick's stimuli to its awareness. False if it is frozen, and so does no more. */
bool creature_think(World *world, Entity *creature, CreatureStats stats, Decision *decision);

/* Patrols, stares, investigates, pursues, looks round or goes home, as the intent says. */
void creature_follow_intent(World *world, Entity *creature, CreatureStats stats, Intent intent);

/* The rhythm of an attack: it shows its aim for `aim_s`, strikes, and rests for `reload_s`. An aim
 * starts only while `ready`, and is then seen through. True on the tick that it strikes. */
bool creature_wind_up(Entity *creature, bool ready, float aim_s, float reload_s);

/* The angle from its facing to a place, either way. */
float creature_bearing_deg(const Entity *creature, Vec2 place);
