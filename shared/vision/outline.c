#include "shared/vision/outline.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/physics/solid.h"

enum { BEARINGS_MAX = 4096 };

/* Two rays this close together stand for the two sides of an edge. */
static const float SLIVER_DEG = 0.02F;
static const float ARC_SAG_M = 0.008F;
static const float ARC_STEP_LEAST_DEG = 1.4F;
static const float ARC_STEP_MOST_DEG = 10;
static const float SAME_FACE_M = 0.002F;

/* Where to cast rays, in degrees from the cone's facing. */
typedef struct {
    Cone cone;
    float half_fov_deg;
    int count;
    float degrees[BEARINGS_MAX];
} Bearings;

typedef struct {
    float bearing_deg;
    Vec2 end;
    Vec2 normal; /* Zero if the ray reached the cone's range. */
} Probe;

typedef struct {
    Outline *outline;
    const Terrain *terrain;
    Cone cone;
    float arc_step_deg;
    Probe last, before_last;
} Tracer;

static void add_bearing(Bearings *bearings, float degrees)
{
    if (bearings->count < BEARINGS_MAX && fabsf(degrees) <= bearings->half_fov_deg) {
        bearings->degrees[bearings->count++] = degrees;
    }
}

/* The bounds of the ground that the cone covers. */
static Box cone_bounds(Cone cone)
{
    Vec2 edge = vec2(cone.cos_half_fov, cone.sin_half_fov);
    const Vec2 ways[] = {vec2_from_frame(edge, cone.facing),
                         vec2_from_frame(vec2(edge.x, -edge.y), cone.facing),
                         {1, 0},
                         {0, 1},
                         {-1, 0},
                         {0, -1}};
    Box bounds = {cone.eye, cone.eye};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        if (i < 2 || vec2_dot(ways[i], cone.facing) >= cone.cos_half_fov) {
            Vec2 end = vec2_add_scaled(cone.eye, ways[i], cone.range_m);
            bounds.min = vec2(minf(bounds.min.x, end.x), minf(bounds.min.y, end.y));
            bounds.max = vec2(maxf(bounds.max.x, end.x), maxf(bounds.max.y, end.y));
        }
    }
    return bounds;
}

/* A face with no corner in range can still cut the cone's arc, round its nearest point. One ray
 * square to each face finds it, so the arc between two rays that meet nothing needs no more. */
static void add_normals(Bearings *bearings, Vec2 axis)
{
    float degrees = vec2_signed_angle(bearings->cone.facing, axis);
    for (int side = 0; side < 4; side++) {
        add_bearing(bearings, angle_wrap(degrees + 90 * (float)side));
    }
}

static float bearing_of(Cone cone, Vec2 point)
{
    return vec2_signed_angle(cone.facing, vec2_sub(point, cone.eye));
}

static void add_corner(Bearings *bearings, Vec2 corner)
{
    if (cone_contains(bearings->cone, corner)) {
        float degrees = bearing_of(bearings->cone, corner);
        add_bearing(bearings, degrees - SLIVER_DEG / 4);
        add_bearing(bearings, degrees + SLIVER_DEG / 4);
    }
}

/* Corners in the middle of a straight wall, buried in a thick one, or behind their own tile shape
 * nothing. */
static void add_wall_corners(Bearings *bearings, const TileGrid *tiles, Box area)
{
    TileRange range = tile_grid_range(tiles, area, 1);
    for (int y = range.min_y; y <= range.max_y; y++) {
        bool upper_left = tile_grid_at(tiles, range.min_x - 1, y - 1) == TILE_WALL;
        bool lower_left = tile_grid_at(tiles, range.min_x - 1, y) == TILE_WALL;
        for (int x = range.min_x; x <= range.max_x; x++) {
            bool upper_right = tile_grid_at(tiles, x, y - 1) == TILE_WALL;
            bool lower_right = tile_grid_at(tiles, x, y) == TILE_WALL;
            Vec2 to_eye = vec2_sub(bearings->cone.eye, vec2((float)x, (float)y));
            bool left_hides = to_eye.y < 0 ? upper_left : lower_left;
            bool right_hides = to_eye.y < 0 ? upper_right : lower_right;
            bool hidden = to_eye.x * to_eye.y != 0 && (to_eye.x < 0 ? left_hides : right_hides);
            if (upper_left - upper_right != lower_left - lower_right && !hidden) {
                add_corner(bearings, vec2((float)x, (float)y));
            }
            upper_left = upper_right;
            lower_left = lower_right;
        }
    }
}

static void add_crate_corners(void *context, const Solid *solid)
{
    if (solid->is_obstacle && solid->rounding_m == 0) {
        Vec2 corners[4];
        turned_box_corners(solid->core, corners);
        add_normals(context, solid->core.axis);
        for (int i = 0; i < 4; i++) {
            add_corner(context, corners[i]);
        }
    }
}

static int compare_floats(const void *a, const void *b)
{
    float first = *(const float *)a;
    float second = *(const float *)b;
    return (first > second) - (first < second);
}

static Probe cast(const Tracer *tracer, float bearing_deg)
{
    Cone cone = tracer->cone;
    Vec2 reach = vec2_from_frame(vec2_from_angle(cone.range_m, bearing_deg), cone.facing);
    TerrainHit hit = terrain_ray(tracer->terrain, cone.eye, vec2_add(cone.eye, reach), RAY_SIGHT);
    return (Probe){bearing_deg, vec2_add_scaled(cone.eye, reach, hit.fraction), hit.normal};
}

/* Both end on one flat face, or both at the cone's range. */
static bool on_same_surface(Probe a, Probe b)
{
    return vec2_equal(a.normal, b.normal) &&
           fabsf(vec2_dot(vec2_sub(a.end, b.end), a.normal)) < SAME_FACE_M;
}

static void append(Tracer *tracer, Probe probe)
{
    Outline *outline = tracer->outline;
    bool extends_face = outline->count >= 2 && vec2_length_squared(probe.normal) > 0 &&
                        on_same_surface(tracer->before_last, probe) &&
                        on_same_surface(tracer->last, probe);
    if (!extends_face && outline->count < OUTLINE_POINTS_MAX) {
        tracer->before_last = tracer->last;
        outline->count++;
    }
    outline->points[outline->count - 1] = probe.end;
    tracer->last = probe;
}

/* The points of the cone's range that lie between the last probe and that bearing. */
static void append_arc(Tracer *tracer, float to_deg)
{
    Probe probe = tracer->last;
    int steps = (int)ceilf((to_deg - probe.bearing_deg) / tracer->arc_step_deg);
    if (steps < 2) {
        return;
    }
    Vec2 turn = vec2_from_angle(1, (to_deg - probe.bearing_deg) / (float)steps);
    Vec2 reach = vec2_sub(probe.end, tracer->cone.eye);
    for (int step = 1; step < steps; step++) {
        reach = vec2_from_frame(reach, turn);
        probe.end = vec2_add(tracer->cone.eye, reach);
        append(tracer, probe);
    }
}

static bool met_nothing(Probe probe)
{
    return vec2_length_squared(probe.normal) == 0;
}

/* Where to look next for the change between two surfaces: on each side of the place where a face
 * crosses the cone's range, and failing those, halfway. */
static float next_bearing(const Tracer *tracer, Probe from, Probe to)
{
    if (met_nothing(from) != met_nothing(to)) {
        Cone cone = tracer->cone;
        Probe face = met_nothing(to) ? from : to;
        float depth = vec2_dot(vec2_sub(cone.eye, face.end), face.normal);
        float along = sqrtf(maxf(cone.range_m * cone.range_m - depth * depth, 0));
        Vec2 crossing =
            vec2_from_frame(vec2(-depth, met_nothing(to) ? -along : along), face.normal);
        float crossing_deg = vec2_signed_angle(cone.facing, crossing);
        for (int side = -1; side <= 1; side += 2) {
            float degrees = crossing_deg + (float)side * SLIVER_DEG / 4;
            if (degrees > from.bearing_deg + SLIVER_DEG / 4 &&
                degrees < to.bearing_deg - SLIVER_DEG / 4) {
                return degrees;
            }
        }
    }
    return (from.bearing_deg + to.bearing_deg) / 2;
}

/* Appends `to`, after closing in on each place since `from` where one surface gives way to
 * another: a wall that crosses the cone's range, or a crate that meets a wall. */
static void trace_between(Tracer *tracer, Probe from, Probe to)
{
    if (to.bearing_deg - from.bearing_deg > SLIVER_DEG && !on_same_surface(from, to)) {
        Probe middle = cast(tracer, next_bearing(tracer, from, to));
        trace_between(tracer, from, middle);
        trace_between(tracer, middle, to);
        return;
    }
    if (met_nothing(from) && met_nothing(to)) {
        append_arc(tracer, to.bearing_deg);
    }
    append(tracer, to);
}

void outline_trace(Outline *outline, const Terrain *terrain, Cone cone)
{
    Bearings bearings;
    bearings.cone = cone;
    bearings.half_fov_deg = angle_atan2(cone.sin_half_fov, cone.cos_half_fov);
    bearings.count = 0;
    Box area = cone_bounds(cone);
    add_bearing(&bearings, -bearings.half_fov_deg);
    add_bearing(&bearings, bearings.half_fov_deg);
    add_normals(&bearings, vec2(1, 0));
    add_wall_corners(&bearings, terrain_tiles(terrain), area);
    solids_visit(terrain, area, add_crate_corners, &bearings);
    qsort(bearings.degrees, (size_t)bearings.count, sizeof(float), compare_floats);

    outline->eye = cone.eye;
    outline->count = 0;
    Tracer tracer = {.outline = outline, .terrain = terrain, .cone = cone};
    tracer.arc_step_deg =
        clampf(sqrtf(8 * ARC_SAG_M / cone.range_m) * 57.3F, ARC_STEP_LEAST_DEG, ARC_STEP_MOST_DEG);
    append(&tracer, cast(&tracer, -bearings.half_fov_deg));
    for (int i = 1; i < bearings.count; i++) {
        trace_between(&tracer, tracer.last, cast(&tracer, bearings.degrees[i]));
    }
}
