#include "shared/sim/objects/attractor.h"

#define STANDARD_STRENGTH 250

static void gather(World *world, unsigned by_hand)
{
    FOR_EACH_ENTITY (entity, world) {
        if (entity->kind == KIND_ATTRACTOR && (entity->marks & MARK_BY_HAND) == by_hand) {
            world->attractors[world->attractor_count++] =
                (Attractor){entity->position, entity->strength};
        }
    }
}

void attractors_gather(World *world)
{
    if (world->attractors_changed) {
        world->attractors_changed = false;
        world->attractor_count = 0;
        gather(world, MARK_BY_HAND);
        world->universal_attractor_count = world->attractor_count;
        gather(world, 0);
    }
}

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
