#include "shared/vision/outline.h"

#include <stdlib.h>

#include "shared/physics/solid.h"

enum {
    BEARINGS_MAX = 4096,
    ARC_STEPS_MAX = 256
};

/* Two rays this close together stand for the two sides of an edge. */
static const float SLIVER_DEG = 0.02f;
static const float ARC_SAG_M = 0.008f;
static const float SAME_FACE_M = 0.002f;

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
    Probe last, before_last;
} Tracer;

static void add_bearing(Bearings *bearings, float degrees)
{
    if (bearings->count < BEARINGS_MAX && fabsf(degrees) <= bearings->half_fov_deg) {
        bearings->degrees[bearings->count++] = degrees;
    }
}

static void add_arc(Bearings *bearings)
{
    float step_deg = sqrtf(8 * ARC_SAG_M / bearings->cone.range_m) * 57.3f;
    int steps = (int)clampf(ceilf(2 * bearings->half_fov_deg / step_deg), 4, ARC_STEPS_MAX);
    for (int i = 0; i <= steps; i++) {
        add_bearing(bearings, bearings->half_fov_deg * (2 * (float)i / (float)steps - 1));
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

/* Corners in the middle of a straight wall, or buried in a thick one, shape nothing. */
static void add_wall_corners(Bearings *bearings, const TileGrid *tiles, Box area)
{
    TileRange range = tile_grid_range(tiles, area, 1);
    for (int y = range.min_y; y <= range.max_y; y++) {
        bool upper_left = tile_grid_at(tiles, range.min_x - 1, y - 1) == TILE_WALL;
        bool lower_left = tile_grid_at(tiles, range.min_x - 1, y) == TILE_WALL;
        for (int x = range.min_x; x <= range.max_x; x++) {
            bool upper_right = tile_grid_at(tiles, x, y - 1) == TILE_WALL;
            bool lower_right = tile_grid_at(tiles, x, y) == TILE_WALL;
            if (upper_left - upper_right != lower_left - lower_right) {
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

/* Appends `to`, after closing in on each place since `from` where one surface gives way to
 * another: a wall that crosses the cone's range, or a crate that meets a wall. */
static void trace_between(Tracer *tracer, Probe from, Probe to)
{
    if (to.bearing_deg - from.bearing_deg > SLIVER_DEG && !on_same_surface(from, to)) {
        Probe middle = cast(tracer, (from.bearing_deg + to.bearing_deg) / 2);
        trace_between(tracer, from, middle);
        trace_between(tracer, middle, to);
    } else {
        append(tracer, to);
    }
}

void outline_trace(Outline *outline, const Terrain *terrain, Cone cone)
{
    Bearings bearings;
    bearings.cone = cone;
    bearings.half_fov_deg = angle_atan2(cone.sin_half_fov, cone.cos_half_fov);
    bearings.count = 0;
    Box area = box_around(cone.eye, cone.range_m);
    add_arc(&bearings);
    add_wall_corners(&bearings, terrain_tiles(terrain), area);
    solids_visit(terrain, area, add_crate_corners, &bearings);
    qsort(bearings.degrees, (size_t)bearings.count, sizeof(float), compare_floats);

    outline->eye = cone.eye;
    outline->count = 0;
    Tracer tracer = {.outline = outline, .terrain = terrain, .cone = cone};
    append(&tracer, cast(&tracer, -bearings.half_fov_deg));
    for (int i = 1; i < bearings.count; i++) {
        trace_between(&tracer, tracer.last, cast(&tracer, bearings.degrees[i]));
    }
}
