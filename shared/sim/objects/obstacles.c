#include "shared/sim/objects/obstacles.h"

#include "shared/sim/core/combat.h"
#include "shared/sim/core/furnish.h"

bool obstacle_raise(World *world, const Entity *entity)
{
    EntityState state;
    world_capture(world, entity_id_slot(entity->id), &state);
    const EntityView seen = entity_view_from_state(&state, world->tick, 0, 0, vec2(0, 0));
    return obstacle_add(world->terrain, seen.id, seen.kind, seen.position, seen.size,
                        seen.facing_deg);
}

static void lower(World *world, Entity *entity)
{
    if (world->entities.traits[entity_id_slot(entity->id)] & TRAIT_SENT) {
        terrain_remove_obstacle(world->terrain, entity->id);
    }
}

static void start_crate(World *world, Entity *crate, const SpawnKeys *keys)
{
    (void)world;
    crate->size = vec2((float)spawn_keys_get(keys, SPAWN_WIDTH, 1),
                       (float)spawn_keys_get(keys, SPAWN_HEIGHT, 1));
}

const KindRules kind_crate = {
    .start = start_crate,
    .stop = lower,
};

/* It blows up on its own next step, so a row of barrels goes off in a chain, not a recursion. */
static void ignite(World *world, Entity *barrel, const DamageInfo *blow)
{
    (void)world;
    barrel->maker = blow->attacker;
    barrel->team = blow->team;
    barrel->weapon = blow->weapon;
    barrel->timer_ticks = 1;
}

static void step_barrel(World *world, Entity *barrel)
{
    if (entity_timer_rings(barrel)) {
        const Tuning *tuning = &world->tuning;
        const Blast blast = {.radius_m = tuning->barrel_radius,
                             .centre_damage = tuning->barrel_damage,
                             .edge_damage = tuning->barrel_edge_damage};
        combat_blast(world, barrel, blast);
        furnish_retire(world, barrel);
    }
}

const KindRules kind_barrel = {
    .step = step_barrel,
    .die = ignite,
    .stop = lower,
};
