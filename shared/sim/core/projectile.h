/* What all things that fly have in common: launch, flight, wind and attractors. */
#pragma once

#include "shared/sim/core/entity.h"

/* Sets the flight and the fuse from spawn keys. */
void projectile_start(World *world, Entity *projectile, const SpawnKeys *keys, float bounce);

/* Spawns a flying thing that `maker` answers for. NULL if the world is full. */
Entity *projectile_launch(World *world, EntityKind kind, const Entity *maker, WeaponId weapon,
                          Flight flight);

/* The same for a thrown weapon, as its row describes it, with its event. */
Entity *projectile_throw(World *world, const Entity *thrower, WeaponId weapon, Input input);

FlightForces projectile_forces(const World *world, const Entity *projectile);

/* One tick under gravity, wind and attractors, with its bounces. */
FlightContact projectile_fall(World *world, Entity *projectile);

static inline bool projectile_bounced_audibly(FlightContact contact)
{
    return contact.hit && contact.speed >= 1;
}

/* Call after moving its flight: updates what the rest of the world, and clients, know of it. */
void projectile_settle(World *world, Entity *projectile);

/* Frees it, if a new obstacle has closed over it. */
void projectile_depenetrate(World *world, Entity *projectile);

/* Gravity or the wind has changed, so no launch state holds any longer. */
void projectiles_relaunch(World *world);

void projectiles_set_wind(World *world, Vec2 wind);

/* Lists the attractors for this tick's flights. */
void projectiles_gather_attractors(World *world);
