#include "shared/sim/core/spawn_point.h"

#include "shared/base/memory.h"
#include "shared/physics/simd_lanes.h"
#include "shared/vision/sight.h"

enum { CANDIDATES = 12 };

/* Any threat further than this is as good as none, which leaves room for variety. */
#define SAFE_DISTANCE_M 16.0F
#define SCATTER_M 0.9F

int *spawn_points_list(const Map *map)
{
    int *list = NEW_ARRAY(int, map_count(map, MAP_SPAWN));
    for (int i = 0, count = 0; i < map->object_count; i++) {
        if (map->objects[i].role == MAP_SPAWN) {
            list[count++] = i;
        }
    }
    return list;
}

static bool suits(const World *world, const MapObject *object, Team team)
{
    switch (world->mode->sides) {
    case SIDES_ALL_TOGETHER:
        return !object->arena_only;
    case SIDES_THIEVES_AND_WARDENS:
        return team == TEAM_ORANGE ? object->team == team && object->arena_only
                                   : !object->arena_only;
    case SIDES_TWO_TEAMS:
        return object->team == TEAM_NONE || object->team == team;
    default:
        return true;
    }
}

/* An even sample of the spawns, by reservoir. */
static int draw_candidates(World *world, Team team, bool any, const MapObject **candidates)
{
    int met = 0;
    for (int i = 0; i < world->spawn_point_count; i++) {
        const MapObject *object = &world->map->objects[world->spawn_points[i]];
        if (any || suits(world, object, team)) {
            const int place = met < CANDIDATES ? met : rng_below(&world->rng, met + 1);
            if (place < CANDIDATES) {
                candidates[place] = object;
            }
            met++;
        }
    }
    return min_int(met, CANDIDATES);
}

_Static_assert(CANDIDATES % LANES == 0, "Candidates are tested a set of lanes at a time");

/* A bit for each place that is within reach. */
static inline unsigned places_near(const float *xs, const float *ys, Vec2 centre, float reach_m)
{
    unsigned near = 0;
#pragma GCC unroll 4
    for (int i = 0; i < CANDIDATES; i += LANES) {
        const FloatLanes dx = lanes_load(&xs[i]) - centre.x;
        const FloatLanes dy = lanes_load(&ys[i]) - centre.y;
        near |= lanes_bits(dx * dx + dy * dy <= reach_m * reach_m) << i;
    }
    return near;
}

/* Each candidate's distance to the nearest threat. One that could see it counts as much nearer. */
static void measure_safety(const World *world, const MapObject **candidates, int count, Team team,
                           float *safety_m)
{
    float xs[CANDIDATES] = {0};
    float ys[CANDIDATES] = {0};
    for (int i = 0; i < count; i++) {
        xs[i] = candidates[i]->position.x;
        ys[i] = candidates[i]->position.y;
        safety_m[i] = SAFE_DISTANCE_M;
    }
    FOR_EACH_WITH (TRAIT_CREATURE | TRAIT_QUARRY, other, world) {
        const bool rival = other->kind == KIND_PLAYER && !team_is_shared(team, other->team);
        if (!rival && !kind_has(other->kind, TRAIT_CREATURE)) {
            continue;
        }
        const float sight_m = rival ? world->tuning.player_sight : other->range_m;
        /* The extra metre covers rounding. */
        const float reach_m = maxf(sight_m, SAFE_DISTANCE_M) + 1;
        unsigned near = places_near(xs, ys, other->position, reach_m) & ((1U << count) - 1);
        for (; near != 0; near &= near - 1) {
            const int i = __builtin_ctz(near);
            const Vec2 place = candidates[i]->position;
            const float distance_m = vec2_distance(place, other->position);
            const bool exposed =
                distance_m < sight_m && sight_is_clear(world->terrain, other->position, place);
            safety_m[i] = minf(safety_m[i], exposed ? distance_m / 4 : distance_m);
        }
    }
}

static bool is_occupied(const World *world, Vec2 place)
{
    for (int seat = 0; seat < world->seats_used; seat++) {
        const Entity *body = entity_find(world, world->players[seat].body);
        if (body != NULL && vec2_within(body->position, place, 2 * PLAYER_RADIUS_M)) {
            return true;
        }
    }
    return false;
}

Spawn spawn_point_choose(World *world, Team team)
{
    const MapObject *candidates[CANDIDATES];
    int count = draw_candidates(world, team, false, candidates);
    if (count == 0) {
        count = draw_candidates(world, team, true, candidates);
    }
    const TileGrid *tiles = &world->map->tiles;
    Spawn spawn = {.kind = KIND_PLAYER,
                   .position = tile_centre(tiles->width / 2, tiles->height / 2)};
    float safety_m[CANDIDATES];
    measure_safety(world, candidates, count, team, safety_m);
    float best = -1;
    for (int i = 0; i < count; i++) {
        /* Chance decides between those that are about as safe, and a free one comes first. */
        const Vec2 place = candidates[i]->position;
        const float score =
            safety_m[i] + rng_range(&world->rng, 0, 1) + (is_occupied(world, place) ? 0.0F : 1.0F);
        if (score > best) {
            best = score;
            spawn.position = place;
            spawn_keys_put(&spawn.keys, SPAWN_FACING, candidates[i]->facing_deg);
        }
    }
    if (is_occupied(world, spawn.position)) {
        const Vec2 aside = vec2_from_angle(SCATTER_M, rng_range(&world->rng, 0, 360));
        spawn.position =
            terrain_slide(world->terrain, (Circle){spawn.position, PLAYER_RADIUS_M}, aside);
    }
    return spawn;
}
