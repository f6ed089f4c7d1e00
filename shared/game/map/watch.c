#include "shared/game/map/watch.h"

#include "shared/base/memory.h"
#include "shared/game/core/kind_rules.h"
#include "shared/vision/sight.h"

#define SAMPLE_SPACING_M 0.5F
#define SWAY_DEG 30.0F       /* Added to a field of view: nobody faces exactly as planned. */
#define FLOCK_ROAM_M 3.0F    /* How far a crow at ease strays from its post. */
#define SQUAD_SPACINGS 2.5F  /* From a squad's leader to the tip of its wedge. */
#define SHORT_OF_A_WALL 0.8F /* Of the way to it. */
#define FULL_CIRCLE_DEG 360.0F

typedef struct {
    float fov_deg;
    float range_m;
} Eyes;

static Eyes eyes_of(const Tuning *tuning, const MapObject *creature)
{
    EntityKind kind = creature->role == MAP_SQUAD ? KIND_GUARD : creature->kind;
    Breed standard = kind_table[kind]->breed(tuning);
    float sweep_deg = map_object_is(creature, KIND_TURRET) ? tuning->turret_sweep : 0;
    return (Eyes){(float)spawn_keys_get(&creature->keys, SPAWN_FOV, standard.fov_deg) + sweep_deg,
                  (float)spawn_keys_get(&creature->keys, SPAWN_RANGE, standard.range_m)};
}

Cone watch_cone(const Watch *watch, const MapObject *creature, Vec2 eye, float facing_deg)
{
    Eyes eyes = eyes_of(watch->tuning, creature);
    return cone_make(eye, facing_deg, eyes.fov_deg, eyes.range_m);
}

/* One creature's sight, with room for all that is not fixed about it. */
typedef struct {
    const Terrain *terrain;
    Eyes eyes;
    float stray_m; /* How far it may be from its post or route. */
    float reach_m; /* From there to the centre of the furthest body that it could see. */
} Lookout;

static Lookout lookout_of(const Watch *watch, const MapObject *creature)
{
    Lookout lookout = {.terrain = watch->terrain, .eyes = eyes_of(watch->tuning, creature)};
    lookout.eyes.fov_deg += SWAY_DEG;
    if (creature->role == MAP_SQUAD) {
        lookout.stray_m = SQUAD_SPACINGS * watch->tuning->squad_spacing;
    } else if (creature->kind == KIND_CROW) {
        lookout.stray_m = FLOCK_ROAM_M;
    }
    lookout.reach_m = lookout.eyes.range_m + lookout.stray_m + kind_radius_m(KIND_PLAYER);
    return lookout;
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
static bool sees_from_near(const Lookout *lookout, Cone cone, Vec2 place)
{
    if (sees_body(lookout->terrain, cone, place)) {
        return true;
    }
    Vec2 home = cone.eye;
    for (int degrees = 0; lookout->stray_m > 0 && degrees < 360; degrees += 45) {
        Vec2 farthest = vec2_add(home, vec2_from_angle(lookout->stray_m, (float)degrees));
        TerrainHit hit = terrain_ray(lookout->terrain, home, farthest, RAY_SIGHT);
        cone.eye = vec2_lerp(home, farthest, hit.hit ? hit.fraction * SHORT_OF_A_WALL : 1);
        if (sees_body(lookout->terrain, cone, place)) {
            return true;
        }
    }
    return false;
}

static bool sees_along(const Lookout *lookout, Vec2 from, Vec2 to, Vec2 place)
{
    Vec2 heading = vec2_direction(from, to);
    Vec2 local = vec2_to_frame(vec2_sub(place, from), heading);
    float first_m = maxf(local.x - lookout->reach_m, 0);
    float last_m = minf(local.x + lookout->reach_m, vec2_distance(from, to));
    if (fabsf(local.y) > lookout->reach_m || first_m >= last_m) {
        return false;
    }
    Cone cone = cone_make(from, vec2_angle(heading), lookout->eyes.fov_deg, lookout->eyes.range_m);
    for (int i = 0; i <= (int)((last_m - first_m) / SAMPLE_SPACING_M); i++) {
        cone.eye = vec2_add_scaled(from, heading, first_m + (float)i * SAMPLE_SPACING_M);
        if (vec2_within(cone.eye, place, lookout->reach_m) &&
            sees_from_near(lookout, cone, place)) {
            return true;
        }
    }
    return false;
}

bool watch_covers_from_stops(const Watch *watch, const MapObject *creature, Vec2 place)
{
    if (map_object_creatures(creature) == 0) {
        return false;
    }
    Lookout lookout = lookout_of(watch, creature);
    /* At a point of its route it may turn either way. */
    bool walks = creature->route_count > 0;
    float fov_deg = walks ? FULL_CIRCLE_DEG : lookout.eyes.fov_deg;
    for (int i = 0; i < max_int(creature->route_count, 1); i++) {
        Vec2 eye = walks ? map_route_point(watch->map, creature, i) : creature->position;
        if (vec2_within(eye, place, lookout.reach_m) &&
            sees_from_near(&lookout,
                           cone_make(eye, creature->facing_deg, fov_deg, lookout.eyes.range_m),
                           place)) {
            return true;
        }
    }
    return false;
}

bool watch_covers(const Watch *watch, const MapObject *creature, Vec2 place)
{
    if (watch_covers_from_stops(watch, creature, place)) {
        return true;
    }
    if (creature->route_count == 0) {
        return false;
    }
    Lookout lookout = lookout_of(watch, creature);
    for (int i = 0; i < map_route_legs(creature); i++) {
        Vec2 start = map_route_point(watch->map, creature, i);
        Vec2 end = map_route_point(watch->map, creature, i + 1);
        if (sees_along(&lookout, start, end, place) ||
            (!creature->route_loops && sees_along(&lookout, end, start, place))) {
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
