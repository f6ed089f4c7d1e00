#include "shared/sim/core/bodies.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/math/hash.h"
#include "shared/physics/crowd.h"
#include "shared/physics/spatial_grid.h"

/* One more than the ticks in the longest rewind, and a power of two. */
enum { HISTORY_TICKS = 16 };

#define GRID_CELL_M 4.0F
#define BODY_RADIUS_MAX_M 1.0F
/* How far a body may have moved on this tick, since the grid was built. */
#define GRID_STALENESS_M 1.0F

struct Bodies {
    SpatialGrid *grid;
    int count;
    EntityId *ids;
    Vec2 *points;
    int *found;
    Entity **nearby;
    unsigned query_count;
    BodyPose *history[HISTORY_TICKS]; /* By tick, modulo the length, and then by slot. */
    Crowd *crowd;
    CrowdBody *jostlers;
    Entity **jostler_entities;
    Vec2 *jostler_starts; /* So that one who was not pushed is not read again. */
};

Bodies *bodies_create(int capacity)
{
    Bodies *bodies = NEW(Bodies);
    bodies->grid = spatial_grid_create(capacity, GRID_CELL_M);
    bodies->ids = NEW_ARRAY(EntityId, capacity);
    bodies->points = NEW_ARRAY(Vec2, capacity);
    bodies->found = NEW_ARRAY(int, capacity);
    bodies->nearby = NEW_ARRAY(Entity *, capacity);
    for (int i = 0; i < HISTORY_TICKS; i++) {
        bodies->history[i] = NEW_ARRAY(BodyPose, capacity);
    }
    bodies->crowd = crowd_create(capacity);
    bodies->jostlers = NEW_ARRAY(CrowdBody, capacity);
    bodies->jostler_entities = NEW_ARRAY(Entity *, capacity);
    bodies->jostler_starts = NEW_ARRAY(Vec2, capacity);
    return bodies;
}

void bodies_destroy(Bodies *bodies)
{
    spatial_grid_destroy(bodies->grid);
    crowd_destroy(bodies->crowd);
    free(bodies->ids);
    free(bodies->points);
    free(bodies->found);
    free(bodies->nearby);
    for (int i = 0; i < HISTORY_TICKS; i++) {
        free(bodies->history[i]);
    }
    free(bodies->jostlers);
    free(bodies->jostler_entities);
    free(bodies->jostler_starts);
    free(bodies);
}

void bodies_index(World *world)
{
    Bodies *bodies = world->bodies;
    bodies->count = 0;
    FOR_EACH_WITH (TRAIT_HURTABLE, entity, world) {
        bodies->ids[bodies->count] = entity->id;
        bodies->points[bodies->count++] = entity->position;
    }
    spatial_grid_build(bodies->grid, bodies->points, bodies->count);
}

void bodies_near(const World *world, Vec2 centre, float radius_m, Nearby *nearby)
{
    Bodies *bodies = world->bodies;
    const int found = spatial_grid_query(bodies->grid, centre, radius_m + GRID_STALENESS_M,
                                         bodies->found, world->entities.capacity);
    int count = 0;
    for (int i = 0; i < found; i++) {
        Entity *body = entity_find(world, bodies->ids[bodies->found[i]]);
        if (body != NULL && vec2_within(body->position, centre, radius_m)) {
            bodies->nearby[count++] = body;
        }
    }
    bodies->query_count++;
    *nearby = (Nearby){bodies->nearby, count};
}

unsigned bodies_query_count(const World *world)
{
    return world->bodies->query_count;
}

void bodies_near_then(const World *world, Circle area, float rewind_ticks, Nearby *nearby)
{
    const float top_speed = world->tuning.player_run_speed + world->tuning.grenade_push;
    const float moved_m = top_speed * rewind_ticks * TICK_S;
    bodies_near(world, area.centre, area.radius + BODY_RADIUS_MAX_M + moved_m, nearby);
}

float bodies_rewind_ticks(const World *world, Input input)
{
    const float limit = minf(world->tuning.world_rewind_max * TICK_HZ, HISTORY_TICKS - 1);
    return minf((float)input.rewind / INPUT_REWIND_STEPS, limit);
}

static BodyPose pose_now(const Entity *body)
{
    return (BodyPose){body->position, body->facing_deg};
}

static BodyPose *recorded(const World *world, const Entity *body, int ticks_ago)
{
    BodyPose *poses = world->bodies->history[(world->tick - (Tick)ticks_ago) % HISTORY_TICKS];
    return &poses[entity_id_slot(body->id)];
}

BodyPose bodies_pose_then(const World *world, const Entity *body, float rewind_ticks)
{
    const int whole = (int)rewind_ticks;
    const BodyPose later = whole == 0 ? pose_now(body) : *recorded(world, body, whole);
    const BodyPose earlier = *recorded(world, body, whole + 1);
    return (BodyPose){vec2_lerp(later.position, earlier.position, rewind_ticks - (float)whole),
                      later.facing_deg};
}

static void put(World *world, Entity *body, Vec2 position)
{
    body->position = position;
    if (body->kind == KIND_PLAYER) {
        /* A player is only ever at a place that the wire can carry exactly. */
        Pawn *pawn = &world->players[body->maker.seat].pawn;
        pawn_place(pawn, position);
        body->position = pawn_position(pawn);
    }
}

void bodies_slide(World *world, Entity *body, Vec2 delta)
{
    if (!vec2_equal(delta, vec2(0, 0))) {
        put(world, body, terrain_slide(world->terrain, entity_circle(body), delta));
    }
}

void bodies_depenetrate(World *world, Entity *body)
{
    Vec2 place;
    if (terrain_nearest_free(world->terrain, entity_circle(body), &place) &&
        !vec2_equal(place, body->position)) {
        put(world, body, place);
        /* It was lifted, so the jump is no part of its velocity. */
        bodies_reset_history(world, body);
    }
}

static bool jostles(const Entity *entity)
{
    return !(entity->flags & ENTITY_DOWNED) && entity->squeeze_ticks == 0;
}

void bodies_separate(World *world)
{
    Bodies *bodies = world->bodies;
    int count = 0;
    FOR_EACH_WITH (TRAIT_JOSTLES, entity, world) {
        entity->squeeze_ticks -= entity->squeeze_ticks > 0;
        if (jostles(entity)) {
            const KindInfo *info = kind_info(entity->kind);
            const float give = entity->marks & MARK_FROZEN ? 0 : info->give;
            const float soft_m = entity->kind == KIND_PLAYER ? PLAYER_PARTING_M : 0;
            bodies->jostler_entities[count] = entity;
            bodies->jostler_starts[count] = entity->position;
            bodies->jostlers[count++] =
                (CrowdBody){entity->position, info->radius_m, give, entity->team, soft_m};
        }
    }
    crowd_separate(bodies->crowd, world->terrain, bodies->jostlers, count);
    for (int i = 0; i < count; i++) {
        if (!vec2_equal(bodies->jostler_starts[i], bodies->jostlers[i].centre)) {
            put(world, bodies->jostler_entities[i], bodies->jostlers[i].centre);
        }
    }
}

void bodies_reset_history(World *world, const Entity *entity)
{
    if (kind_has(entity->kind, TRAIT_HURTABLE)) {
        for (int ago = 0; ago < HISTORY_TICKS; ago++) {
            *recorded(world, entity, ago) = pose_now(entity);
        }
    }
}

void bodies_record(World *world)
{
    FOR_EACH_WITH (TRAIT_HURTABLE, body, world) {
        const Vec2 before = recorded(world, body, 1)->position;
        body->velocity = vec2_scale(vec2_sub(body->position, before), TICK_HZ);
        *recorded(world, body, 0) = pose_now(body);
    }
}

uint64_t bodies_hash(const World *world, uint64_t hash)
{
    FOR_EACH_WITH (TRAIT_HURTABLE, body, world) {
        for (int ago = 0; ago < HISTORY_TICKS; ago++) {
            hash = hash_bytes(hash, recorded(world, body, ago), sizeof(BodyPose));
        }
    }
    return hash;
}
