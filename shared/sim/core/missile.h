/* What all things that fly have in common. */
#pragma once

#include "shared/sim/core/world_state.h"

/* Sets the flight and the fuse from spawn keys. */
void missile_start(World *world, Entity *missile, const SpawnKeys *keys, float bounce);

/* Spawns a flying thing that `maker` answers for. NULL if the world is full. */
Entity *missile_launch(World *world, EntityKind kind, const Entity *maker, WeaponId weapon,
                       Flight flight);

FlightForces missile_forces(const World *world, const Entity *missile);

/* One tick under gravity, wind and attractors, with its bounces. */
FlightContact missile_fall(World *world, Entity *missile);

static inline bool missile_bounced_audibly(FlightContact contact)
{
    return contact.hit && contact.speed >= 1;
}

/* Call after moving its flight: updates what the rest of the world, and clients, know of it. */
void missile_settle(World *world, Entity *missile);

/* Frees it, if a new obstacle has closed over it. */
void missile_unbury(World *world, Entity *missile);

/* Gravity or the wind has changed, so no launch state holds any longer. */
void missiles_relaunch(World *world);
