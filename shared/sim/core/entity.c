#include "shared/sim/core/entity.h"

#include <string.h>

#include "shared/game/client_terrain.h"
#include "shared/math/hash.h"
#include "shared/sim/core/bodies.h"

enum {
    SLOTS_PER_SEAT = 16, /* A body, a ping, and all that it can have in the air. */
    SPARE_SLOTS = 1024,
};

/* A creature may be going to look at a hidden rival, so among rivals its mark is coarse. */
enum { RIVAL_FOCUS_STEP_DM = 20 };

int entity_capacity_for(int seat_count, int placed_count)
{
    /* Twice what is placed or spawned, for a creature's bolt or a grenade's ring. */
    return min_int(2 * placed_count + seat_count * SLOTS_PER_SEAT + SPARE_SLOTS, ENTITY_SLOTS_MAX);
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
    entity->circuit = entity_circuit_of(spawn->keys.wired_to);
    entity->facing_deg = angle_wrap((float)spawn_keys_get(&spawn->keys, SPAWN_FACING, 0));
    memcpy(entity->name, spawn->keys.name, strnlen(spawn->keys.name, NAME_BYTES - 1));

    const KindInfo *info = kind_info(spawn->kind);
    const KindRules *rules = world->kind_rules[spawn->kind];
    const bool acts = rules->step != NULL && !(info->traits & TRAIT_FLIES);
    world->entities.traits[entity_id_slot(entity->id)] =
        info->traits | TRAIT_EXISTS | TRAIT_SENT | (acts ? TRAIT_ACTS : 0);
    if (info->traits & TRAIT_WALKS) {
        terrain_nearest_free(world->terrain, entity_circle(entity), &entity->position);
    }
    if (info->traits & TRAIT_BOX) {
        entity->size = vec2((float)spawn_keys_get(&spawn->keys, SPAWN_WIDTH, 1),
                            (float)spawn_keys_get(&spawn->keys, SPAWN_HEIGHT, 1));
    }
    entity->health = (int)tunable_value(info->health, &world->tuning);
    if (rules->start != NULL) {
        rules->start(world, entity, &spawn->keys);
    }
    entity->full_health = entity->health;
    bodies_reset_history(world, entity);
    return entity;
}

void entity_remove(World *world, Entity *entity)
{
    EntityPool *pool = &world->entities;
    if (world->kind_rules[entity->kind]->stop != NULL) {
        world->kind_rules[entity->kind]->stop(world, entity);
    }
    const unsigned traits = pool->traits[entity_id_slot(entity->id)];
    if ((traits & TRAIT_OBSTACLE) && (traits & TRAIT_SENT)) {
        terrain_remove_obstacle(world->terrain, entity->id);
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

Entity *entity_find_named(const World *world, const char *name)
{
    FOR_EACH_ENTITY (entity, world) {
        if (strcmp(entity->name, name) == 0) {
            return entity;
        }
    }
    return NULL;
}

bool entity_timer_expires(Entity *entity)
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

static int32_t rounded(float value, float steps_per_unit)
{
    return floor_to_int(value * steps_per_unit + 0.5F);
}

static void capture_launch(const Projectile *projectile, EntityState *state)
{
    state->x_mm = mm_from_m(projectile->launch_position.x);
    state->y_mm = mm_from_m(projectile->launch_position.y);
    state->z_mm = mm_from_m(projectile->launch_position.z);
    state->launch_vx_mm_s = mm_from_m(projectile->launch_velocity.x);
    state->launch_vy_mm_s = mm_from_m(projectile->launch_velocity.y);
    state->launch_vz_mm_s = mm_from_m(projectile->launch_velocity.z);
    state->launch_tick = (int32_t)(projectile->launch_tick & 0xFFFF);
}

static void capture_mind(const World *world, const Mind *mind, EntityState *state)
{
    const Awareness *awareness = &mind->awareness;
    state->state = awareness->state;
    state->suspicion_percent = rounded(awareness->suspicion, 100);
    const Entity *quarry = entity_find(world, mind->quarry);
    if (quarry != NULL) {
        state->subject = entity_party(quarry).seat + 1;
    } else if (awareness->state == AWARENESS_SUSPICIOUS || awareness->state == AWARENESS_SEARCH) {
        /* Never while it sees someone, which would show a rival's place to everyone near. */
        const int32_t step_dm = world->mode->sides == SIDES_ALL_TOGETHER ? 1 : RIVAL_FOCUS_STEP_DM;
        state->flags |= ENTITY_HAS_FOCUS;
        state->focus_x_dm = step_dm * rounded(awareness->focus.x, 10.0F / (float)step_dm);
        state->focus_y_dm = step_dm * rounded(awareness->focus.y, 10.0F / (float)step_dm);
    }
}

static int32_t revival_percent(const World *world, const Entity *body)
{
    const int needed_ticks = max_int(ticks_from_seconds(world->tuning.heist_revive), 1);
    return 100 * world->players[body->maker.seat].revival_ticks / needed_ticks;
}

bool entity_capture(const World *world, int slot, EntityState *state)
{
    const Entity *entity = &world->entities.slots[slot];
    if (!(world->entities.traits[slot] & TRAIT_SENT)) {
        return false;
    }
    *state = (EntityState){.id = entity->id};
    state->kind = entity->kind;
    state->flags = (int32_t)entity->flags;
    state->owner = entity->maker.seat + 1;
    state->team = entity->team;
    state->variant = entity->variant;
    if (kind_has(entity->kind, TRAIT_FLIES)) {
        capture_launch(&entity->projectile, state);
        return true;
    }
    state->x_mm = mm_from_m(entity->position.x);
    state->y_mm = mm_from_m(entity->position.y);
    state->step_x_mm = mm_from_m(entity->velocity.x * TICK_S);
    state->step_y_mm = mm_from_m(entity->velocity.y * TICK_S);
    state->facing_decideg = aim_steps(entity->facing_deg);
    state->health = entity->health;
    state->action_ticks = entity->action_ticks;
    state->fov_decideg = rounded(entity->fov_deg, 10);
    state->range_cm = rounded(entity->range_m, 100);
    state->width_mm = mm_from_m(entity->size.x);
    state->height_mm = mm_from_m(entity->size.y);
    if (kind_has(entity->kind, TRAIT_CREATURE)) {
        capture_mind(world, &entity->mind, state);
    } else if (entity->flags & ENTITY_DOWNED) {
        state->progress_percent = revival_percent(world, entity);
    } else {
        state->progress_percent = rounded(entity->progress, 100);
    }
    return true;
}

EntityView entity_view_of(const World *world, const Entity *entity)
{
    EntityState state;
    entity_capture(world, entity_id_slot(entity->id), &state);
    return entity_view_from_state(&state, world->tick, 0, 0, vec2(0, 0));
}

bool entity_add_to_terrain(World *world, const Entity *entity)
{
    const EntityView seen = entity_view_of(world, entity);
    return obstacle_add(world->terrain, &seen);
}

void entity_refresh_terrain(World *world, const Entity *entity)
{
    terrain_remove_obstacle(world->terrain, entity->id);
    entity_add_to_terrain(world, entity);
}

uint32_t entity_circuit_of(const char *name)
{
    return name[0] == '\0' ? 0 : (uint32_t)hash_bytes(HASH_START, name, strlen(name)) | 1U;
}
