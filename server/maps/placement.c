#include "server/maps/placement.h"

#include <stdlib.h>
#include <string.h>

#include "server/maps/properties.h"
#include "server/maps/thicket.h"
#include "shared/base/text.h"
#include "shared/game/map/check.h"

enum {
    ROOM_FOR_SPAWNS = 512, /* Which the map check adds to a map that has none. */
    INNER_POINT_TRIES = 5,
};

#define THING_SIZE_LEAST_M 0.1F
#define AREA_PIECE_M 0.2F
#define BUSH_PIECE_M 0.5F
#define ROUND_ENOUGH_M 0.3F /* A bush's own rim is more ragged than this. */
#define ROOMY_M 0.5F
#define UPRIGHT_DEG 0.01F

/* The size of an object that was placed as a point. */
static const Vec2 point_sizes[MAP_ROLE_COUNT] = {
    [MAP_EXIT] = {2, 2}, [MAP_BUSH] = {3, 3},    [MAP_ENTITY] = {1, 1},
    [MAP_SIGN] = {8, 2}, [MAP_STATION] = {8, 8}, [MAP_EXHIBIT] = {2, 2},
};

Placement placement_begin(Reader *reader, Map *map, const Project *project, int object_count)
{
    return (Placement){reader, map, project, strangers_create(),
                       max_int(MAP_OBJECTS_MAX - ROOM_FOR_SPAWNS - object_count, 0)};
}

void placement_end(Placement *placement)
{
    strangers_warn_and_destroy(&placement->strangers, placement->reader->warnings);
}

static void warn(const Placement *placement, const MapObject *object, const char *finding)
{
    notes_add(placement->reader->warnings, "%s %s", map_label(object).text, finding);
}

static bool is_turned(float degrees, float period_deg)
{
    return fabsf(remainderf(degrees, period_deg)) > UPRIGHT_DEG;
}

static void add(Placement *placement, MapObject *object)
{
    bool is_thing = object->role == MAP_BUSH || map_object_is(object, KIND_CRATE);
    float most = is_thing ? TERRAIN_THING_SIZE_MAX_M : MAP_SIDE_MAX;
    if (maxf(object->size.x, object->size.y) > most && object->corner_count == 0) {
        notes_add(placement->reader->warnings, "%s is cut down to the limit of %.0f tiles a side",
                  map_label(object).text, most);
    }
    most = object->corner_count > 0 ? INFINITY : most;
    object->size = vec2(clampf(object->size.x, THING_SIZE_LEAST_M, most),
                        clampf(object->size.y, THING_SIZE_LEAST_M, most));
    *map_add_object(placement->map, object->role, object->position) = *object;
}

static void add_patrol(Placement *placement, MapObject *creature, const json_t *node,
                       const Figure *figure)
{
    Map *map = placement->map;
    if (map->point_count + figure->point_count > TILED_ROUTE_POINTS_MAX) {
        reader_fail(placement->reader, node, "too many patrol points: the limit for a map is %d",
                    TILED_ROUTE_POINTS_MAX);
        return;
    }
    creature->route_loops = figure->kind == FIGURE_POLYGON;
    add(placement, creature);
    for (int i = 0; i < figure->point_count; i++) {
        map_add_route_point(map, figure_point(figure, i));
    }
}

/* The figure's corners, turned about its centre if a property gave it another facing. */
static Corners corners_of(const MapObject *object, const Figure *figure, float piece_m)
{
    Corners outline = figure_corners(figure, piece_m);
    float turn_deg = object->facing_deg - figure_facing_deg(figure);
    for (int i = 0; i < outline.count && turn_deg != 0; i++) {
        outline.corners[i] =
            vec2_mount(object->position, turn_deg, vec2_sub(outline.corners[i], object->position));
    }
    return outline;
}

static bool is_small_enough(const MapObject *object, Corners outline)
{
    return outline.count <= MAP_OUTLINE_CORNERS_MAX &&
           maxf(object->size.x, object->size.y) <= MAP_SIDE_MAX;
}

/* Bots walk to an exit's position, which the centre of a concave one may not hold. The deepest of
 * some points just inside its edges serves instead. */
static Vec2 inner_point(Polygon outline, Vec2 centre)
{
    float best_m = polygon_depth(outline, centre);
    if (best_m >= ROOMY_M) {
        return centre;
    }
    Vec2 best = centre;
    float winding = polygon_winding(outline);
    for (int i = 0; i < outline.count; i++) {
        Vec2 from = outline.corners[i];
        Vec2 to = polygon_corner(outline, i + 1);
        for (int halvings = 0; halvings < INNER_POINT_TRIES; halvings++) {
            Vec2 point =
                vec2_add_scaled(vec2_lerp(from, to, 0.5F), vec2_perp(vec2_direction(from, to)),
                                ldexpf(winding, -halvings));
            float depth_m = polygon_depth(outline, point);
            if (depth_m > best_m) {
                best = point;
                best_m = depth_m;
            }
        }
    }
    return best;
}

static void add_area(Placement *placement, MapObject *area, const Figure *figure)
{
    Corners corners = corners_of(area, figure, AREA_PIECE_M);
    Polygon outline = {corners.corners, corners.count};
    Box bounds = polygon_bounds(outline);
    area->size = vec2_sub(bounds.max, bounds.min);
    if (figure->kind != FIGURE_RECTANGLE || is_turned(area->facing_deg, 90)) {
        if (is_small_enough(area, corners) && map_set_outline(placement->map, area, outline)) {
            if (figure->kind == FIGURE_POLYGON) {
                area->position = inner_point(outline, area->position);
            }
            Vec2 before = vec2_sub(area->position, bounds.min);
            Vec2 after = vec2_sub(bounds.max, area->position);
            area->size = vec2(2 * maxf(before.x, after.x), 2 * maxf(before.y, after.y));
        } else {
            warn(placement, area,
                 "is too large or has too many corners, so it is the rectangle round it");
        }
    }
    free(corners.corners);
    add(placement, area);
}

/* A tile's picture is taken to be as round as the game's own. */
static bool is_one_round_bush(const MapObject *bush, const Figure *figure)
{
    bool is_curved =
        figure->kind == FIGURE_ELLIPSE || figure->kind == FIGURE_CAPSULE || figure->gid != 0;
    return is_curved && fabsf(bush->size.x - bush->size.y) <= ROUND_ENOUGH_M &&
           maxf(bush->size.x, bush->size.y) <= TERRAIN_THING_SIZE_MAX_M;
}

static void add_bush(Placement *placement, MapObject *bush, const Figure *figure)
{
    bool is_point = figure->size.x == 0 && figure->size.y == 0;
    if (is_point || is_one_round_bush(bush, figure)) {
        add(placement, bush);
        return;
    }
    Corners corners = corners_of(bush, figure, BUSH_PIECE_M);
    Polygon outline = {corners.corners, corners.count};
    bush->size = figure_size(figure);
    bool planted =
        is_small_enough(bush, corners) && (figure_has_area(figure) ? thicket_fill : thicket_line)(
                                              placement->map, bush, outline, &placement->bush_room);
    free(corners.corners);
    if (!planted) {
        warn(placement, bush, "is made round: its shape is too large, or the map has too many");
        add(placement, bush);
    }
}

static void warn_of_unused_shape(const Placement *placement, const MapObject *object,
                                 const Figure *figure)
{
    bool is_level = object->role == MAP_SIGN ||
                    (object->role == MAP_EXHIBIT && (strcmp(object->text, EXHIBIT_BOX) == 0 ||
                                                     strcmp(object->text, EXHIBIT_MASK) == 0));
    bool is_crate = map_object_is(object, KIND_CRATE);
    if (is_crate && figure->kind != FIGURE_RECTANGLE) {
        warn(placement, object, "is not drawn as a rectangle, so it is the one round its shape");
    } else if (figure->point_count > 1) {
        warn(placement, object,
             "takes no route or line, so it stands at the middle: only a guard, troll or squad "
             "walks");
    } else if (is_level && is_turned(object->facing_deg, 360)) {
        warn(placement, object, "cannot be turned, so it is level");
    }
}

static void add_stranger(Placement *placement, const TiledObject *object, Vec2 place)
{
    MapObject meant;
    if (!*object->class_name && classes_find(object->name, &meant)) {
        notes_add(placement->reader->warnings,
                  "the object named \"%s\" at (%.1f, %.1f) has no class, so it is ignored: set its "
                  "Class (or Type) to %s",
                  object->name, place.x, place.y, map_object_class(&meant));
    } else {
        strangers_add(&placement->strangers, object->class_name, place);
    }
}

void placement_add(Placement *placement, const TiledObject *object, const Figure *figure)
{
    Map *map = placement->map;
    MapObject draft = {.position = figure_centre(figure), .route_first = map->point_count};
    text_copy(draft.keys.name, sizeof draft.keys.name, object->name);
    if (!classes_find(object->class_name, &draft)) {
        add_stranger(placement, object, draft.position);
        return;
    }
    bool walks = figure->point_count > 1 && map_object_creatures(&draft) > 0 &&
                 draft.kind != KIND_TURRET && draft.kind != KIND_CROW;
    if (walks) {
        draft.position = figure_point(figure, 0);
    }
    if (!tile_grid_contains(&map->tiles, floor_to_int(draft.position.x),
                            floor_to_int(draft.position.y))) {
        warn(placement, &draft, "is outside the map, so it is left out");
        return;
    }
    if (map->object_count == MAP_OBJECTS_MAX) {
        reader_fail(placement->reader, NULL, "too many objects: the limit is %d", MAP_OBJECTS_MAX);
        return;
    }
    bool is_crate = map_object_is(&draft, KIND_CRATE);
    draft.facing_deg = is_crate ? figure_rotation_deg(figure) : figure_facing_deg(figure);
    draft.size = figure_has_area(figure) ? figure_size(figure) : point_sizes[draft.role];
    properties_apply(&draft, (PropertySource){object, figure, placement->project},
                     placement->reader->warnings);
    if (walks) {
        add_patrol(placement, &draft, object->node, figure);
    } else if (draft.role == MAP_BUSH) {
        add_bush(placement, &draft, figure);
    } else if ((draft.role == MAP_EXIT || draft.role == MAP_STATION) && figure_has_area(figure)) {
        add_area(placement, &draft, figure);
    } else {
        warn_of_unused_shape(placement, &draft, figure);
        add(placement, &draft);
    }
}
