#include "server/maps/thicket.h"

/* Of a bush's radius, this much is sure to be solid: see pixel_mask_blob. */
#define SOLID_SHARE 0.6F

/* A bush of the fringe's radius is solid over this much of an edge, and this far in from it. */
#define STRIDE_M 0.6F
#define BAND_M (SOLID_SHARE * THICKET_FRINGE_M)

typedef struct {
    Map *map;
    const MapObject *model;
    Polygon outline;
    int first; /* The index of its first bush. */
    int room;  /* Below zero once it has run out. */
} Thicket;

static void plant(Thicket *thicket, Vec2 centre, float radius)
{
    const TileGrid *tiles = &thicket->map->tiles;
    Box ground = {{0, 0}, {(float)tiles->width, (float)tiles->height}};
    if (--thicket->room >= 0 && box_overlaps(ground, box_around(centre, radius))) {
        MapObject *bush = map_add_object(thicket->map, MAP_BUSH, centre);
        bush->keys = thicket->model->keys;
        bush->size = vec2(2 * radius, 2 * radius);
    }
}

/* Each stands `inward` of the edge, unless that would put it out of the shape's other side. */
static void plant_edge(Thicket *thicket, Vec2 from, Vec2 to, Vec2 inward)
{
    int count = (int)ceilf(vec2_distance(from, to) / STRIDE_M);
    for (int i = 0; i < count && thicket->room >= 0; i++) {
        Vec2 on_edge = vec2_lerp(from, to, ((float)i + 0.5F) / (float)count);
        Vec2 within = vec2_add(on_edge, inward);
        bool fits = !vec2_equal(within, on_edge) && polygon_contains(thicket->outline, within);
        plant(thicket, fits ? within : on_edge, THICKET_FRINGE_M);
    }
}

/* Covers what the edges' bushes leave of a square, with one bush or else by quarters. */
static void plant_square(Thicket *thicket, Vec2 centre, float half_m)
{
    float reach_m = half_m * sqrtf(2);
    float depth_m = polygon_depth(thicket->outline, centre);
    if (thicket->room < 0 || depth_m + reach_m <= BAND_M) {
        return;
    }
    float radius = reach_m / SOLID_SHARE;
    if (radius <= minf(depth_m + THICKET_FRINGE_M, TERRAIN_THING_SIZE_MAX_M / 2)) {
        plant(thicket, centre, radius);
        return;
    }
    for (int i = 0; i < 4; i++) {
        Vec2 way = vec2(i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        plant_square(thicket, vec2_add_scaled(centre, way, half_m / 2), half_m / 2);
    }
}

static bool finish(const Thicket *thicket, int *room)
{
    *room = max_int(thicket->room, 0);
    if (thicket->room < 0) {
        map_truncate(thicket->map, thicket->first);
    }
    return thicket->room >= 0;
}

bool thicket_fill(Map *map, const MapObject *model, Polygon outline, int *room)
{
    Thicket thicket = {map, model, outline, map->object_count, *room};
    float winding = polygon_winding(outline);
    for (int i = 0; i < outline.count; i++) {
        Vec2 from = outline.corners[i];
        Vec2 to = polygon_corner(outline, i + 1);
        plant_edge(&thicket, from, to,
                   vec2_scale(vec2_perp(vec2_direction(from, to)), winding * BAND_M / 2));
        if (polygon_corner_is_reflex(outline, winding, i)) {
            plant(&thicket, from, THICKET_FRINGE_M);
        }
    }
    Box bounds = polygon_bounds(outline);
    Vec2 size = vec2_sub(bounds.max, bounds.min);
    /* Squares as wide as the shape, in a row along it. */
    float side_m = maxf(minf(size.x, size.y), STRIDE_M);
    int count = (int)ceilf(maxf(size.x, size.y) / side_m);
    for (int i = 0; i < count; i++) {
        float along = ((float)i + 0.5F) / (float)count;
        Vec2 share = size.x > size.y ? vec2(along, 0.5F) : vec2(0.5F, along);
        plant_square(&thicket, vec2_add(bounds.min, vec2(size.x * share.x, size.y * share.y)),
                     side_m / 2);
    }
    return finish(&thicket, room);
}

bool thicket_line(Map *map, const MapObject *model, Polygon line, int *room)
{
    Thicket thicket = {map, model, line, map->object_count, *room};
    for (int i = 1; i < line.count; i++) {
        plant_edge(&thicket, line.corners[i - 1], line.corners[i], vec2(0, 0));
    }
    return finish(&thicket, room);
}
