/* What opens the way in a heist: keys, switches and safes. */
#include "shared/sim/core/bodies.h"
#include "shared/sim/core/entity.h"
#include "shared/sim/core/event_log.h"
#include "shared/sim/core/senses.h"
#include "shared/sim/objects/treasure.h"
#include "shared/vision/sight.h"

enum { SAFE_TICK_TICKS = TICK_HZ / 2 };

static void start_key(World *world, Entity *key, const SpawnKeys *keys)
{
    (void)world;
    key->variant = (int)spawn_keys_get(keys, SPAWN_LOCK, LOCK_RED);
}

static void unlock(World *world, int lock)
{
    FOR_EACH_WITH (TRAIT_OPENS, door, world) {
        if (door->variant == lock) {
            door->flags &= ~(unsigned)ENTITY_LOCKED;
            entity_refresh_terrain(world, door);
        }
    }
}

static void step_key(World *world, Entity *key)
{
    Nearby nearby;
    bodies_near(world, key->position, kind_radius_m(key->kind) + PLAYER_RADIUS_M, &nearby);
    for (int i = 0; i < nearby.count && world->round.phase == PHASE_PLAY; i++) {
        const Entity *body = nearby.bodies[i];
        if (body->kind == KIND_PLAYER && !(body->flags & (ENTITY_DOWNED | ENTITY_WARDEN)) &&
            sight_is_clear(world->terrain, body->position, key->position)) {
            world_emit_by(world, EVENT_UNLOCK, body, WEAPON_NONE, (float)key->variant);
            unlock(world, key->variant);
            entity_remove(world, key);
            return;
        }
    }
}

const KindRules kind_key = {.start = start_key, .step = step_key};

static void start_switch(World *world, Entity *lever, const SpawnKeys *keys)
{
    (void)world;
    lever->circuit = entity_circuit_of(keys->name);
}

static void use_switch(World *world, Entity *lever, Entity *user, bool fresh)
{
    if (!fresh) {
        return;
    }
    world_emit_use(world, user, lever);
    lever->flags ^= ENTITY_OFF;
    FOR_EACH_WITH (TRAIT_WIRED, thing, world) {
        if (thing->circuit == lever->circuit && lever->circuit != 0) {
            world->kind_rules[thing->kind]->toggle(world, thing);
        }
    }
}

const KindRules kind_switch = {.start = start_switch, .use = use_switch};

static void use_safe(World *world, Entity *safe, Entity *user, bool fresh)
{
    (void)fresh;
    if (world->round.phase != PHASE_PLAY || (user->flags & ENTITY_WARDEN)) {
        return;
    }
    const int needed_ticks = max_int(ticks_from_seconds(world->tuning.safe_time), 1);
    const int done_ticks = floor_to_int(safe->progress * (float)needed_ticks + 0.5F) + 1;
    safe->progress = (float)done_ticks / (float)needed_ticks;
    if (done_ticks % SAFE_TICK_TICKS == 1) {
        world_emit_use(world, user, safe);
        senses_noise(world, user, world->tuning.safe_noise, WEAPON_NONE);
    }
    if (done_ticks >= needed_ticks) {
        safe->flags |= ENTITY_OPEN;
        treasure_add(world, user->position);
    }
}

const KindRules kind_safe = {.use = use_safe};
