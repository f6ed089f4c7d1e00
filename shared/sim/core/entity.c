#include "shared/sim/core/entity.h"

#include <string.h>

#include "shared/sim/core/bodies.h"
#include "shared/sim/core/world_state.h"

enum {
    SLOTS_PER_SEAT = 16, /* A body, a ping, and all that it can have in the air. */
    SPARE_SLOTS = 1024,
};

int entity_capacity_for(int seat_count, int placed_count)
{
    /* Twice what is placed or spawned, for a creature's bolt or a grenade's ring. */
    return min_int(2 * (placed_count + SPAWNED_BY_HAND_MAX) + seat_count * SLOTS_PER_SEAT +
                       SPARE_SLOTS,
                   ENTITY_SLOTS_MAX);
}

bool entity_is_admitted(World *world, Importance importance)
{
    const int kept_slots[] = {
        [IMPORTANCE_LOW] = world->seat_count * SLOTS_PER_SEAT,
        /* A heist lays out one treasure more than it has players. */
        [IMPORTANCE_NORMAL] = 2 * world->seat_count + 1,
        [IMPORTANCE_HIGH] = 0,
    };
    EntityPool *pool = &world->entities;
    const bool admitted = pool->used + kept_slots[importance] < pool->capacity;
    pool->refusals += !admitted;
    return admitted;
}

static Entity *claim_slot(EntityPool *pool)
{
    while (pool->first_free < pool->count && pool->traits[pool->first_free] != 0) {
        pool->first_free++;
    }
    const int slot = pool->first_free;
    pool->used++;
    pool->count = max_int(pool->count, slot + 1);
    uint16_t *generation = &pool->generations[slot];
    *generation = *generation == UINT16_MAX ? 1 : *generation + 1;
    Entity *entity = memset(&pool->slots[slot], 0, sizeof(Entity));
    entity->id = (EntityId)*generation << 16 | (EntityId)slot;
    return entity;
}

Entity *entity_spawn(World *world, const Spawn *spawn)
{
    const bool essential = kind_has(spawn->kind, TRAIT_ESSENTIAL);
    if (!entity_is_admitted(world, essential ? IMPORTANCE_HIGH : IMPORTANCE_NORMAL)) {
        return NULL;
    }
    Entity *entity = claim_slot(&world->entities);
    entity->kind = spawn->kind;
    entity->origin = ORIGIN_NONE;
    entity->maker = PARTY_NOBODY;
    entity->weapon = WEAPON_NONE;
    entity->timer_ticks = TIMER_OFF;
    entity->position = spawn->position;
    entity->facing_deg = angle_wrap((float)spawn_keys_get(&spawn->keys, SPAWN_FACING, 0));
    memcpy(entity->name, spawn->keys.name, strnlen(spawn->keys.name, NAME_BYTES - 1));

    const KindInfo *info = kind_info(spawn->kind);
    const KindRules *rules = kind_table[spawn->kind];
    const bool acts = rules->step != NULL && !(info->traits & TRAIT_FLIES);
    world->entities.traits[entity_id_slot(entity->id)] =
        (uint16_t)(info->traits | TRAIT_EXISTS | TRAIT_SENT | (acts ? TRAIT_ACTS : 0));
    if (info->traits & TRAIT_WALKS) {
        terrain_nearest_free(world->terrain, entity_circle(entity), &entity->position);
    }
    entity->health = (int)tunable_value(info->health, &world->tuning);
    if (rules->start != NULL) {
        rules->start(world, entity, &spawn->keys);
    }
    entity->full_health = entity->health;
    bodies_begin_trail(world, entity);
    return entity;
}

void entity_remove(World *world, Entity *entity)
{
    EntityPool *pool = &world->entities;
    if (kind_table[entity->kind]->stop != NULL) {
        kind_table[entity->kind]->stop(world, entity);
    }
    pool->used--;
    pool->by_hand_count -= (entity->marks & MARK_BY_HAND) != 0;
    pool->first_free = min_int(pool->first_free, entity_id_slot(entity->id));
    pool->traits[entity_id_slot(entity->id)] = 0;
    entity->id = ENTITY_NONE;
    while (pool->count > 0 && pool->traits[pool->count - 1] == 0) {
        pool->count--;
    }
}

Entity *entity_find(const World *world, EntityId id)
{
    const EntityPool *pool = &world->entities;
    const int slot = entity_id_slot(id);
    const bool alive = id != ENTITY_NONE && slot < pool->count && pool->slots[slot].id == id;
    return alive ? &pool->slots[slot] : NULL;
}

Entity *entity_find_named(const World *world, const char *name)
{
    FOR_EACH_ENTITY (entity, world) {
        if (strcmp(entity->name, name) == 0) {
            return entity;
        }
    }
    return NULL;
}

Party entity_party(const Entity *entity)
{
    const int seat = entity->kind == KIND_PLAYER ? entity->maker.seat : SEAT_NONE;
    return (Party){entity->id, entity->kind, seat};
}

Circle entity_circle(const Entity *entity)
{
    return (Circle){entity->position, kind_info(entity->kind)->radius_m};
}

bool entity_timer_rings(Entity *entity)
{
    if (entity->timer_ticks == TIMER_OFF) {
        return false;
    }
    if (entity->timer_ticks > 1) {
        entity->timer_ticks--;
        return false;
    }
    entity->timer_ticks = TIMER_OFF;
    return true;
}
