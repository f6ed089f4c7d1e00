/* How a creature gets somewhere: turning, finding a path, and getting out of jams. */
#pragma once

#include "shared/sim/creatures/creature.h"

typedef enum { PACE_WALK, PACE_RUN } Pace;

typedef struct {
    Vec2 goal;
    float near_m; /* It has arrived within this. */
    Pace pace;
} Trip;

float journey_speed(const Entity *creature, CreatureStats stats, Pace pace);

/* One tick's turn toward a heading, or toward a place. */
void journey_turn(Entity *creature, CreatureStats stats, float heading_deg);
void journey_face(Entity *creature, CreatureStats stats, Vec2 place);

/* One tick along a path. True once it has arrived, or is as near as it can get. */
bool journey_go(World *world, Entity *creature, CreatureStats stats, Trip trip);
