/* A shot that flies straight. Its whole way is swept, so nothing is too fast to stop. */
#pragma once

#include "shared/sim/core/state.h"

typedef struct {
    Vec2 muzzle;
    float speed;
    float reach_m;
    float damage;
    WeaponId weapon;
    float rewind_ticks;
} Shot;

/* Along the shooter's facing. */
void bolt_fire(World *world, const Entity *shooter, Shot shot);

/* A creature's single shot, with its event. */
void bolt_fire_ahead(World *world, const Entity *creature, float speed, float damage);
