/* A point that pulls on things in flight. */
#include "shared/sim/core/entity.h"

#define STANDARD_STRENGTH 250

static void start(World *world, Entity *attractor, const SpawnKeys *keys)
{
    attractor->strength = (float)spawn_keys_get(keys, SPAWN_STRENGTH, STANDARD_STRENGTH);
    world->attractors_changed = true;
}

static void stop(World *world, Entity *attractor)
{
    (void)attractor;
    world->attractors_changed = true;
}

const KindRules kind_attractor = {
    .start = start,
    .stop = stop,
};
