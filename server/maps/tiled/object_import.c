#include "server/maps/tiled/object_import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/maps/map_diagnostics.h"
#include "server/maps/tiled/properties.h"
#include "shared/base/text.h"

enum {
    PLACES_PER_WARNING = 8,
};

static Advice advise(const char *class_name)
{
    const char *names[MAP_CLASS_COUNT];
    int count = 0;
    for (int i = 0; i < MAP_CLASS_COUNT; i++) {
        MapObject sample;
        if (map_class_at(i, &sample)) {
            names[count++] = map_object_class(&sample);
        }
    }
    return spelling_advise(class_name, names, count, "the classes are");
}

static void ignore_object(json_t *ignored, const char *class_name, Vec2 place)
{
    if (!json_object_get(ignored, class_name)) {
        json_object_set_new(ignored, class_name, json_array());
    }
    json_t *places = json_object_get(ignored, class_name);
    json_array_append_new(places, json_sprintf("(%.1f, %.1f)", place.x, place.y));
}

static void warn_of_class(const char *class_name, const json_t *places, int first, Notes *warnings)
{
    int count = min_int((int)json_array_size(places) - first, PLACES_PER_WARNING);
    char list[NOTE_BYTES] = "";
    int length = 0;
    for (int i = 0; i < count; i++) {
        length += snprintf(list + length, sizeof list - length, "%s%s", i > 0 ? ", " : "",
                           json_string_value(json_array_get(places, first + i)));
    }
    char subject[NOTE_BYTES] = "with no class";
    if (*class_name) {
        snprintf(subject, sizeof subject, "of class \"%.64s\"", class_name);
    }
    notes_add(warnings, "the object%s %s at %s %s ignored: %s", count > 1 ? "s" : "", subject, list,
              count > 1 ? "are" : "is", notes_are_full(warnings) ? "" : advise(class_name).text);
}

static void warn_of_ignored(json_t *ignored, Notes *warnings)
{
    const char *class_name;
    const json_t *places;
    json_object_foreach(ignored, class_name, places)
    {
        for (int i = 0; i < (int)json_array_size(places); i += PLACES_PER_WARNING) {
            warn_of_class(class_name, places, i, warnings);
        }
    }
}

/* A bush of any shape is many of the round ones that the game has. Together they cover the whole
 * shape, and their leaves reach at most this far beyond it. */
#define THICKET_FRINGE_M 0.6F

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

static bool thicket_finish(const Thicket *thicket, int *room)
{
    *room = max_int(thicket->room, 0);
    if (thicket->room < 0) {
        map_truncate(thicket->map, thicket->first);
    }
    return thicket->room >= 0;
}

/* Adds bushes like `model`. False, with none added, if they would number more than `*room`, which
 * is reduced by the work done either way. */
static bool thicket_fill(Map *map, const MapObject *model, Polygon outline, int *room)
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
    return thicket_finish(&thicket, room);
}

/* The same for a hedge along the corners, which are not joined up. */
static bool thicket_line(Map *map, const MapObject *model, Polygon line, int *room)
{
    Thicket thicket = {map, model, line, map->object_count, *room};
    for (int i = 1; i < line.count; i++) {
        plant_edge(&thicket, line.corners[i - 1], line.corners[i], vec2(0, 0));
    }
    return thicket_finish(&thicket, room);
}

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
    [MAP_EXIT] = {2, 2},    [MAP_BUSH] = {3, 3},    [MAP_ENTITY] = {1, 1},     [MAP_SIGN] = {8, 2},
    [MAP_STATION] = {8, 8}, [MAP_EXHIBIT] = {2, 2}, [MAP_CHECKPOINT] = {3, 3},
};

ObjectImport object_import_begin(TiledReader *reader, Map *map, const Project *project,
                                 int object_count)
{
    return (ObjectImport){reader, map, project, json_object(),
                          max_int(MAP_OBJECTS_MAX - ROOM_FOR_SPAWNS - object_count, 0)};
}

void object_import_end(ObjectImport *importer)
{
    warn_of_ignored(importer->ignored, importer->reader->warnings);
    json_decref(importer->ignored);
}

static void warn(const ObjectImport *importer, const MapObject *object, const char *finding)
{
    notes_add(importer->reader->warnings, "%s %s", map_label(object).text, finding);
}

static bool is_turned(float degrees, float period_deg)
{
    return fabsf(remainderf(degrees, period_deg)) > UPRIGHT_DEG;
}

static void add(ObjectImport *importer, MapObject *object)
{
    bool is_thing = object->role == MAP_BUSH || map_object_has(object, TRAIT_BOX);
    float most = is_thing ? TERRAIN_THING_SIZE_MAX_M : MAP_SIDE_MAX;
    if (maxf(object->size.x, object->size.y) > most && object->corner_count == 0) {
        notes_add(importer->reader->warnings, "%s is cut down to the limit of %.0f tiles a side",
                  map_label(object).text, most);
    }
    most = object->corner_count > 0 ? INFINITY : most;
    object->size = vec2(clampf(object->size.x, THING_SIZE_LEAST_M, most),
                        clampf(object->size.y, THING_SIZE_LEAST_M, most));
    *map_add_object(importer->map, object->role, object->position) = *object;
}

static void add_patrol(ObjectImport *importer, MapObject *creature, const json_t *node,
                       const ObjectShape *shape)
{
    Map *map = importer->map;
    if (map->point_count + shape->point_count > TILED_ROUTE_POINTS_MAX) {
        reader_fail(importer->reader, node, "too many patrol points: the limit for a map is %d",
                    TILED_ROUTE_POINTS_MAX);
        return;
    }
    creature->route_loops = shape->kind == OBJECT_POLYGON;
    add(importer, creature);
    for (int i = 0; i < shape->point_count; i++) {
        map_add_route_point(map, object_shape_point(shape, i));
    }
}

/* The shape's corners, turned about its centre if a property gave it another facing. */
static Corners corners_of(const MapObject *object, const ObjectShape *shape, float piece_m)
{
    Corners outline = object_shape_corners(shape, piece_m);
    float turn_deg = object->facing_deg - object_shape_facing_deg(shape);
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

static void add_area(ObjectImport *importer, MapObject *area, const ObjectShape *shape)
{
    Corners corners = corners_of(area, shape, AREA_PIECE_M);
    Polygon outline = {corners.corners, corners.count};
    Box bounds = polygon_bounds(outline);
    area->size = vec2_sub(bounds.max, bounds.min);
    if (shape->kind != OBJECT_RECTANGLE || is_turned(area->facing_deg, 90)) {
        if (is_small_enough(area, corners) && map_set_outline(importer->map, area, outline)) {
            if (shape->kind == OBJECT_POLYGON) {
                area->position = inner_point(outline, area->position);
            }
            Vec2 before = vec2_sub(area->position, bounds.min);
            Vec2 after = vec2_sub(bounds.max, area->position);
            area->size = vec2(2 * maxf(before.x, after.x), 2 * maxf(before.y, after.y));
        } else {
            warn(importer, area,
                 "is too large or has too many corners, so it is the rectangle round it");
        }
    }
    free(corners.corners);
    add(importer, area);
}

/* A tile's picture is taken to be as round as the game's own. */
static bool is_one_round_bush(const MapObject *bush, const ObjectShape *shape)
{
    bool is_curved =
        shape->kind == OBJECT_ELLIPSE || shape->kind == OBJECT_CAPSULE || shape->gid != 0;
    return is_curved && fabsf(bush->size.x - bush->size.y) <= ROUND_ENOUGH_M &&
           maxf(bush->size.x, bush->size.y) <= TERRAIN_THING_SIZE_MAX_M;
}

static void add_bush(ObjectImport *importer, MapObject *bush, const ObjectShape *shape)
{
    bool is_point = shape->size.x == 0 && shape->size.y == 0;
    if (is_point || is_one_round_bush(bush, shape)) {
        add(importer, bush);
        return;
    }
    Corners corners = corners_of(bush, shape, BUSH_PIECE_M);
    Polygon outline = {corners.corners, corners.count};
    bush->size = object_shape_size(shape);
    bool planted = is_small_enough(bush, corners) &&
                   (object_shape_has_area(shape) ? thicket_fill : thicket_line)(
                       importer->map, bush, outline, &importer->bush_room);
    free(corners.corners);
    if (!planted) {
        warn(importer, bush, "is made round: its shape is too large, or the map has too many");
        add(importer, bush);
    }
}

static void warn_of_unused_route(const ObjectImport *importer, const MapObject *object)
{
    char walkers[NOTE_BYTES] = "";
    size_t length = 0;
    for (EntityKind kind = KIND_NONE; kind < KIND_COUNT && length < sizeof walkers; kind++) {
        if (kind_has(kind, TRAIT_PATROLS)) {
            length += snprintf(walkers + length, sizeof walkers - length, "%s%s",
                               length > 0 ? ", " : "", kind_name(kind));
        }
    }
    notes_add(importer->reader->warnings,
              "%s takes no route or line, so it stands at the middle: only a %s or squad walks",
              map_label(object).text, walkers);
}

static void warn_of_unused_shape(const ObjectImport *importer, const MapObject *object,
                                 const ObjectShape *shape)
{
    bool is_level = object->role == MAP_SIGN ||
                    (object->role == MAP_EXHIBIT && (strcmp(object->text, EXHIBIT_BOX) == 0 ||
                                                     strcmp(object->text, EXHIBIT_MASK) == 0));
    bool is_box = map_object_has(object, TRAIT_BOX);
    if (is_box && shape->kind != OBJECT_RECTANGLE) {
        warn(importer, object, "is not drawn as a rectangle, so it is the one round its shape");
    } else if (shape->point_count > 1) {
        warn_of_unused_route(importer, object);
    } else if (is_level && is_turned(object->facing_deg, 360)) {
        warn(importer, object, "cannot be turned, so it is level");
    }
}

static void add_unknown(ObjectImport *importer, const TiledObject *object, Vec2 place)
{
    MapObject meant;
    if (!*object->class_name && map_class_find(object->name, &meant)) {
        notes_add(importer->reader->warnings,
                  "the object named \"%s\" at (%.1f, %.1f) has no class, so it is ignored: set its "
                  "Class (or Type) to %s",
                  object->name, place.x, place.y, map_object_class(&meant));
    } else {
        ignore_object(importer->ignored, object->class_name, place);
    }
}

void object_import_add(ObjectImport *importer, const TiledObject *object, const ObjectShape *shape)
{
    Map *map = importer->map;
    MapObject draft = {.position = object_shape_centre(shape), .route_first = map->point_count};
    text_copy(draft.keys.name, sizeof draft.keys.name, object->name);
    if (!map_class_find(object->class_name, &draft)) {
        add_unknown(importer, object, draft.position);
        return;
    }
    bool walks = shape->point_count > 1 && map_object_has(&draft, TRAIT_PATROLS);
    if (walks) {
        draft.position = object_shape_point(shape, 0);
    }
    if (!tile_grid_contains(&map->tiles, floor_to_int(draft.position.x),
                            floor_to_int(draft.position.y))) {
        warn(importer, &draft, "is outside the map, so it is left out");
        return;
    }
    if (map->object_count == MAP_OBJECTS_MAX) {
        reader_fail(importer->reader, NULL, "too many objects: the limit is %d", MAP_OBJECTS_MAX);
        return;
    }
    bool is_box = map_object_has(&draft, TRAIT_BOX);
    draft.facing_deg = is_box ? object_shape_rotation_deg(shape) : object_shape_facing_deg(shape);
    draft.size = object_shape_has_area(shape) ? object_shape_size(shape) : point_sizes[draft.role];
    properties_apply(&draft, (PropertySource){object, shape, importer->project},
                     importer->reader->warnings);
    if (map_object_has(&draft, TRAIT_OPENS) && !object_shape_has_area(shape)) {
        draft.position =
            tile_centre(floor_to_int(draft.position.x), floor_to_int(draft.position.y));
    }
    if (walks) {
        add_patrol(importer, &draft, object->node, shape);
    } else if (draft.role == MAP_BUSH) {
        add_bush(importer, &draft, shape);
    } else if ((draft.role == MAP_EXIT || draft.role == MAP_STATION) &&
               object_shape_has_area(shape)) {
        add_area(importer, &draft, shape);
    } else {
        warn_of_unused_shape(importer, &draft, shape);
        add(importer, &draft);
    }
}
