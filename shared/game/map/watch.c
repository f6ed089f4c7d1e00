#include "shared/game/map/watch.h"

#include "shared/base/memory.h"
#include "shared/vision/sight.h"

#define SAMPLE_SPACING_M 0.5F
#define SWAY_DEG 30.0F      /* Added to a field of view: nobody faces exactly as planned. */
#define FLOCK_ROAM_M 3.0F   /* How far a crow at ease strays from its post. */
#define SQUAD_SPACINGS 2.5F /* From a squad's leader to the tip of its wedge. */
#define FULL_CIRCLE_DEG 360.0F

typedef struct {
    float fov_deg;
    float range_m;
} Eyes;

static Eyes standard_eyes(const Tuning *tuning, const MapObject *creature)
{
    switch (creature->role == MAP_SQUAD ? KIND_GUARD : creature->kind) {
    case KIND_TROLL:
        return (Eyes){tuning->troll_fov, tuning->troll_range};
    case KIND_CROW:
        return (Eyes){FULL_CIRCLE_DEG, tuning->crow_range};
    case KIND_TURRET:
        return (Eyes){tuning->turret_fov, tuning->turret_range};
    default:
        return (Eyes){tuning->guard_fov, tuning->guard_range};
    }
}

static Eyes eyes_of(const Tuning *tuning, const MapObject *creature)
{
    Eyes standard = standard_eyes(tuning, creature);
    float sweep_deg = map_object_is(creature, KIND_TURRET) ? tuning->turret_sweep : 0;
    return (Eyes){(float)spawn_keys_get(&creature->keys, SPAWN_FOV, standard.fov_deg) + sweep_deg,
                  (float)spawn_keys_get(&creature->keys, SPAWN_RANGE, standard.range_m)};
}

Cone watch_cone(const Watch *watch, const MapObject *creature, Vec2 eye, float facing_deg)
{
    Eyes eyes = eyes_of(watch->tuning, creature);
    return cone_make(eye, facing_deg, eyes.fov_deg, eyes.range_m);
}

/* How far its eyes may be from its post or route. */
static float stray_m(const Tuning *tuning, const MapObject *creature)
{
    if (creature->role == MAP_SQUAD) {
        return SQUAD_SPACINGS * tuning->squad_spacing;
    }
    return map_object_is(creature, KIND_CROW) ? FLOCK_ROAM_M : 0;
}

static bool sees_body(const Terrain *terrain, Cone cone, Vec2 place)
{
    static const Vec2 rim[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    float radius = kind_radius_m(KIND_PLAYER);
    for (int i = 0; i < COUNT_OF(rim); i++) {
        Vec2 point = vec2_add_scaled(place, rim[i], radius);
        if (cone_contains(cone, point) && sight_is_clear(terrain, cone.eye, point)) {
            return true;
        }
    }
    return false;
}

/* From the cone's eye, or from anywhere that the creature can stray to from there. */
static bool sees_from_near(const Terrain *terrain, Cone cone, float stray, Vec2 place)
{
    if (sees_body(terrain, cone, place)) {
        return true;
    }
    Vec2 home = cone.eye;
    for (int degrees = 0; stray > 0 && degrees < 360; degrees += 45) {
        Vec2 farthest = vec2_add(home, vec2_from_angle(stray, (float)degrees));
        TerrainHit hit = terrain_ray(terrain, home, farthest, RAY_SIGHT);
        cone.eye = vec2_lerp(home, farthest, hit.hit ? hit.fraction * 0.8F : 1);
        if (sees_body(terrain, cone, place)) {
            return true;
        }
    }
    return false;
}

static bool sees_along(const Terrain *terrain, Eyes eyes, float stray, Vec2 from, Vec2 to,
                       Vec2 place)
{
    float reach = eyes.range_m + stray + kind_radius_m(KIND_PLAYER);
    Vec2 heading = vec2_direction(from, to);
    Vec2 local = vec2_to_frame(vec2_sub(place, from), heading);
    float first = maxf(local.x - reach, 0);
    float last = minf(local.x + reach, vec2_distance(from, to));
    if (fabsf(local.y) > reach || first >= last) {
        return false;
    }
    Cone cone = cone_make(from, vec2_angle(heading), eyes.fov_deg, eyes.range_m);
    for (int i = 0; i <= (int)((last - first) / SAMPLE_SPACING_M); i++) {
        cone.eye = vec2_add_scaled(from, heading, first + (float)i * SAMPLE_SPACING_M);
        if (sees_from_near(terrain, cone, stray, place)) {
            return true;
        }
    }
    return false;
}

static bool sees_at(const Terrain *terrain, Eyes eyes, float stray, Vec2 eye, float facing_deg,
                    Vec2 place)
{
    return vec2_within(eye, place, eyes.range_m + stray + kind_radius_m(KIND_PLAYER)) &&
           sees_from_near(terrain, cone_make(eye, facing_deg, eyes.fov_deg, eyes.range_m), stray,
                          place);
}

bool watch_covers(const Watch *watch, const MapObject *creature, Vec2 place)
{
    if (map_object_creatures(creature) == 0) {
        return false;
    }
    const Terrain *terrain = watch->terrain;
    Eyes eyes = eyes_of(watch->tuning, creature);
    eyes.fov_deg += SWAY_DEG;
    float stray = stray_m(watch->tuning, creature);
    if (creature->route_count == 0) {
        return sees_at(terrain, eyes, stray, creature->position, creature->facing_deg, place);
    }
    /* At a point of its route it may turn either way. */
    Eyes all_round = {FULL_CIRCLE_DEG, eyes.range_m};
    for (int i = 0; i < creature->route_count; i++) {
        if (sees_at(terrain, all_round, stray, map_route_point(watch->map, creature, i), 0,
                    place)) {
            return true;
        }
    }
    for (int i = 0; i < map_route_legs(creature); i++) {
        Vec2 start = map_route_point(watch->map, creature, i);
        Vec2 end = map_route_point(watch->map, creature, i + 1);
        if (sees_along(terrain, eyes, stray, start, end, place) ||
            (!creature->route_loops && sees_along(terrain, eyes, stray, end, start, place))) {
            return true;
        }
    }
    return false;
}

const MapObject *watch_find(const Watch *watch, Vec2 place)
{
    for (int i = 0; i < watch->map->object_count; i++) {
        if (watch_covers(watch, &watch->map->objects[i], place)) {
            return &watch->map->objects[i];
        }
    }
    return NULL;
}
