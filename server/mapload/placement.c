#include "server/mapload/placement.h"

#include "server/mapload/document.h"
#include "server/mapload/properties.h"
#include "server/mapload/spelling.h"
#include "server/mapload/tiled_limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/game/map/check.h"

enum {
    CLASS_COUNT = MAP_ROLE_COUNT + KIND_COUNT,
};

#define THING_SIZE_LEAST_M 0.1F

/* The size of an object that was placed as a point. */
static const Vec2 point_sizes[MAP_ROLE_COUNT] = {
    [MAP_EXIT] = {2, 2}, [MAP_BUSH] = {3, 3},    [MAP_ENTITY] = {1, 1},
    [MAP_SIGN] = {8, 2}, [MAP_STATION] = {8, 8}, [MAP_EXHIBIT] = {2, 2},
};

/* Classes are numbered by role and then by kind. False for a number that names none. */
static bool class_at(int index, MapObject *sample)
{
    bool is_role = index < MAP_ROLE_COUNT;
    sample->role = is_role ? (MapRole)index : MAP_ENTITY;
    sample->kind = is_role ? KIND_NONE : (EntityKind)(index - MAP_ROLE_COUNT);
    if (sample->role == MAP_SQUAD) {
        sample->kind = KIND_GUARD;
    }
    return sample->role != MAP_ENTITY || kind_is_placeable(sample->kind);
}

static bool find_class(const char *word, bool (*matches)(const char *word, const char *class_name),
                       MapObject *sample)
{
    for (int i = 0; i < CLASS_COUNT; i++) {
        if (class_at(i, sample) && matches(word, map_object_class(sample))) {
            return true;
        }
    }
    return false;
}

static void warn_if_meant(Reader *reader, const char *class_name, const char *name, Vec2 at)
{
    MapObject meant = {0};
    if (!*class_name && find_class(name, text_equal_ignoring_case, &meant)) {
        notes_add(reader->warnings,
                  "the object named \"%s\" at (%.1f, %.1f) has no class, so it is ignored: set its "
                  "Class (or Type) to %s",
                  name, at.x, at.y, map_object_class(&meant));
    } else if (find_class(class_name, spelling_is_near, &meant)) {
        notes_add(reader->warnings,
                  "the object of class \"%s\" at (%.1f, %.1f) is ignored: did you mean %s?",
                  class_name, at.x, at.y, map_object_class(&meant));
    }
}

static void take_shape(MapObject *object, const Figure *figure)
{
    object->facing_deg = figure_facing_deg(figure);
    object->size = figure_size(figure);
    if (object->role == MAP_EXIT || object->role == MAP_STATION) {
        Box bounds = figure_bounds(figure);
        object->size = vec2_sub(bounds.max, bounds.min);
    }
    if (!figure_has_area(figure)) {
        object->size = point_sizes[object->role];
    }
}

static void limit_size(Reader *reader, MapObject *object)
{
    bool is_thing = object->role == MAP_BUSH || map_object_is(object, KIND_CRATE);
    float most = is_thing ? TERRAIN_THING_SIZE_MAX_M : MAP_SIDE_MAX;
    if (maxf(object->size.x, object->size.y) > most) {
        notes_add(reader->warnings, "%s is cut down to the limit of %.0f tiles a side",
                  map_label(object).text, most);
    }
    object->size = vec2(clampf(object->size.x, THING_SIZE_LEAST_M, most),
                        clampf(object->size.y, THING_SIZE_LEAST_M, most));
}

static void add_route(Reader *reader, Map *map, const json_t *node, const Figure *figure)
{
    if (map->point_count + figure->point_count > TILED_ROUTE_POINTS_MAX) {
        reader_fail(reader, node, "too many patrol points: the limit for a map is %d",
                    TILED_ROUTE_POINTS_MAX);
        return;
    }
    for (int i = 0; i < figure->point_count; i++) {
        map_add_route_point(map, figure_point(figure, i));
    }
    map->objects[map->object_count - 1].route_loops = figure->kind == FIGURE_POLYGON;
}

void placement_add(Reader *reader, Map *map, const json_t *object, const Figure *figure)
{
    char class_name[NAME_BYTES];
    MapObject draft = {.position = figure_centre(figure), .route_first = map->point_count};
    text_copy(class_name, sizeof class_name, document_text(object, "class"));
    text_copy(draft.keys.name, sizeof draft.keys.name, document_text(object, "name"));
    if (!find_class(class_name, text_equal_ignoring_case, &draft)) {
        warn_if_meant(reader, class_name, draft.keys.name, draft.position);
        return;
    }
    bool walks = figure->point_count > 1 && map_object_creatures(&draft) > 0 &&
                 draft.kind != KIND_TURRET && draft.kind != KIND_CROW;
    if (walks) {
        draft.position = figure_point(figure, 0);
    }
    if (!tile_grid_contains(&map->tiles, floor_to_int(draft.position.x),
                            floor_to_int(draft.position.y))) {
        notes_add(reader->warnings, "%s is outside the map, so it is left out",
                  map_label(&draft).text);
        return;
    }
    if (map->object_count == MAP_OBJECTS_MAX) {
        reader_fail(reader, NULL, "too many objects: the limit is %d", MAP_OBJECTS_MAX);
        return;
    }
    take_shape(&draft, figure);
    properties_apply(&draft, object, reader->warnings);
    limit_size(reader, &draft);
    *map_add_object(map, draft.role, draft.position) = draft;
    if (walks) {
        add_route(reader, map, object, figure);
    }
}
