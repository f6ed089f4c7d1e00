#include "shared/game/map/watch.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/vision/sight.h"

#define SAMPLE_SPACING_M 0.5F
#define SWAY_DEG 30.0F       /* Added to a field of view: nobody faces exactly as planned. */
#define FLOCK_ROAM_M 3.0F    /* How far a crow at ease strays from its post. */
#define SQUAD_SPACINGS 2.5F  /* From a squad's leader to the tip of its wedge. */
#define SHORT_OF_A_WALL 0.8F /* Of the way to it. */
#define FULL_CIRCLE_DEG 360.0F

/* A survey's step is a few nanoseconds. */
enum {
    STEPS_PER_RAY = 20,
    STEPS_PER_TILE = 10,
    STEPS_PER_LEG = 4,
    STEPS_FOR_ANY_MAP = 10000000,
    STEPS_PER_OBJECT = 100000, /* Or point of a route. */
    STEPS_MAX = 1000000000,
};

/* The points of a body that are looked for, in radii from its centre. */
static const Vec2 rim[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct {
    float fov_deg;
    float range_m;
} Eyes;

static Eyes eyes_of(const Tuning *tuning, const MapObject *creature)
{
    EntityKind kind = creature->role == MAP_SQUAD ? KIND_GUARD : creature->kind;
    CreatureStats standard = kind_stats(kind, tuning);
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
    float stray_m;  /* How far it may be from its post or route. */
    float reach_m;  /* From there to the centre of the furthest body that it could see. */
    Survey *survey; /* Optional. */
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

static void spend(const Lookout *lookout, int steps)
{
    if (lookout->survey) {
        lookout->survey->steps_left -= steps;
    }
}

static bool is_ruled_out(const Lookout *lookout, Vec2 eye, float stray_m)
{
    spend(lookout, 1);
    return lookout->survey && (lookout->survey->steps_left < 0 ||
                               !exposure_allows(&lookout->survey->exposure, eye, stray_m));
}

static bool sees_body(const Lookout *lookout, Cone cone, Vec2 place)
{
    if (is_ruled_out(lookout, cone.eye, 0)) {
        return false;
    }
    float radius = kind_radius_m(KIND_PLAYER);
    for (int i = 0; i < COUNT_OF(rim); i++) {
        Vec2 point = vec2_add_scaled(place, rim[i], radius);
        bool in_cone = cone_contains(cone, point);
        spend(lookout, in_cone ? STEPS_PER_RAY : 1);
        if (in_cone && sight_is_clear(lookout->terrain, cone.eye, point)) {
            return true;
        }
    }
    return false;
}

/* From the cone's eye, or from anywhere that the creature can stray to from there. */
static bool sees_from_near(const Lookout *lookout, Cone cone, Vec2 place)
{
    if (is_ruled_out(lookout, cone.eye, lookout->stray_m)) {
        return false;
    }
    if (sees_body(lookout, cone, place)) {
        return true;
    }
    Vec2 home = cone.eye;
    for (int degrees = 0; lookout->stray_m > 0 && degrees < 360; degrees += 45) {
        spend(lookout, STEPS_PER_RAY);
        Vec2 farthest = vec2_add(home, vec2_from_angle(lookout->stray_m, (float)degrees));
        TerrainHit hit = terrain_ray(lookout->terrain, home, farthest, RAY_SIGHT);
        cone.eye = vec2_lerp(home, farthest, hit.hit ? hit.fraction * SHORT_OF_A_WALL : 1);
        if (sees_body(lookout, cone, place)) {
            return true;
        }
    }
    return false;
}

static bool sees_along(const Lookout *lookout, Vec2 from, Vec2 to, Vec2 place)
{
    spend(lookout, STEPS_PER_LEG);
    if (lookout->survey &&
        !box_overlaps(box_of_sweep((Circle){from, 0}, to), lookout->survey->exposure.bounds)) {
        return false;
    }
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

static bool sees_from_stops(const Lookout *lookout, const Map *map, const MapObject *creature,
                            Vec2 place)
{
    /* At a point of its route it may turn either way. */
    bool walks = creature->route_count > 0;
    float fov_deg = walks ? FULL_CIRCLE_DEG : lookout->eyes.fov_deg;
    for (int i = 0; i < max_int(creature->route_count, 1); i++) {
        Vec2 eye = walks ? map_route_point(map, creature, i) : creature->position;
        if (vec2_within(eye, place, lookout->reach_m) &&
            !is_ruled_out(lookout, eye, lookout->stray_m) &&
            sees_from_near(lookout,
                           cone_make(eye, creature->facing_deg, fov_deg, lookout->eyes.range_m),
                           place)) {
            return true;
        }
    }
    return false;
}

static bool sees_ever(const Lookout *lookout, const Map *map, const MapObject *creature, Vec2 place)
{
    if (sees_from_stops(lookout, map, creature, place)) {
        return true;
    }
    for (int i = 0; i < map_route_legs(creature); i++) {
        Vec2 start = map_route_point(map, creature, i);
        Vec2 end = map_route_point(map, creature, i + 1);
        if (sees_along(lookout, start, end, place) ||
            (!creature->route_loops && sees_along(lookout, end, start, place))) {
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
    return sees_from_stops(&lookout, watch->map, creature, place);
}

bool watch_covers(const Watch *watch, const MapObject *creature, Vec2 place)
{
    if (map_object_creatures(creature) == 0) {
        return false;
    }
    Lookout lookout = lookout_of(watch, creature);
    return sees_ever(&lookout, watch->map, creature, place);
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

Survey survey_create(Watch watch)
{
    const Map *map = watch.map;
    int64_t steps =
        STEPS_FOR_ANY_MAP + (int64_t)STEPS_PER_OBJECT * (map->object_count + map->point_count);
    Survey survey = {.watch = watch,
                     .exposure = exposure_create(watch.terrain),
                     .creatures = NEW_ARRAY(int, map->object_count + 1),
                     .beats = NEW_ARRAY(Box, map->object_count + 1),
                     .steps_left = steps < STEPS_MAX ? steps : STEPS_MAX};
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *creature = &map->objects[i];
        if (map_object_creatures(creature) == 0) {
            continue;
        }
        Lookout lookout = lookout_of(&watch, creature);
        survey.range_m = maxf(survey.range_m, lookout.eyes.range_m);
        survey.stray_m = maxf(survey.stray_m, lookout.stray_m);
        Polygon beat = {&creature->position, 1};
        if (creature->route_count > 0) {
            beat = (Polygon){&map->points[creature->route_first], creature->route_count};
        }
        survey.beats[survey.creature_count] = polygon_bounds(beat);
        survey.creatures[survey.creature_count++] = i;
    }
    return survey;
}

void survey_destroy(Survey *survey)
{
    exposure_destroy(&survey->exposure);
    free(survey->creatures);
    free(survey->beats);
    *survey = (Survey){0};
}

bool survey_find(Survey *survey, Vec2 place, const MapObject **creature)
{
    *creature = NULL;
    if (survey->steps_left < 0 || survey->creature_count == 0) {
        return survey->creature_count == 0;
    }
    Vec2 points[COUNT_OF(rim)];
    for (int i = 0; i < COUNT_OF(rim); i++) {
        points[i] = vec2_add_scaled(place, rim[i], kind_radius_m(KIND_PLAYER));
    }
    exposure_measure(&survey->exposure, points, COUNT_OF(points), survey->range_m, survey->stray_m);
    survey->steps_left -= (int64_t)survey->exposure.count * STEPS_PER_TILE;
    const Map *map = survey->watch.map;
    for (int i = 0; i < survey->creature_count && --survey->steps_left >= 0; i++) {
        if (!box_overlaps(survey->beats[i], survey->exposure.bounds)) {
            continue;
        }
        const MapObject *candidate = &map->objects[survey->creatures[i]];
        Lookout lookout = lookout_of(&survey->watch, candidate);
        lookout.survey = survey;
        spend(&lookout, STEPS_PER_LEG);
        if (sees_ever(&lookout, map, candidate, place)) {
            *creature = candidate;
            return true;
        }
    }
    return survey->steps_left >= 0;
}
