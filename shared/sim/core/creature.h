/* What all creatures share: one awareness, getting about, patrols, and the rhythm of an attack. */
#pragma once

#include "shared/sim/core/entity.h"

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

typedef enum { PACE_WALK, PACE_RUN } Pace;

typedef struct {
    Vec2 goal;
    float near_m; /* It has arrived within this. */
    Pace pace;
} Destination;

float creature_speed(const Entity *creature, CreatureStats stats, Pace pace);

/* One tick's turn toward a heading, or toward a place. */
void creature_turn(Entity *creature, CreatureStats stats, float heading_deg);
void creature_face(Entity *creature, CreatureStats stats, Vec2 place);

/* One tick along a path. True once it has arrived, or is as near as it can get. */
bool creature_go(World *world, Entity *creature, CreatureStats stats, Destination to);

/* Takes up the route of the map object that it came from, if that has one. */
void creature_assign_route(const World *world, Entity *creature);

/* Puts it a share of the way through its routine, from 0 to 1. */
void creature_skip_ahead(const World *world, Entity *creature, float phase);

/* For one that is fixed: there and back at an even pace, unless it has something to stare at. */
void creature_start_sweep(World *world, Entity *creature, const SpawnKeys *keys);
void creature_sweep(Entity *creature, CreatureStats stats, float rate_deg_s, Intent intent);
