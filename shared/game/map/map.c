#include "shared/game/map/map.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "shared/base/text.h"
#include "shared/game/entity_state.h"

Map *map_create(const char *name, int width, int height)
{
    REQUIRE(width <= MAP_SIDE_MAX && height <= MAP_SIDE_MAX);
    Map *map = NEW(Map);
    text_copy(map->name, sizeof map->name, name);
    map->tiles = tile_grid_create(width, height);
    return map;
}

void map_destroy(Map *map)
{
    if (!map) {
        return;
    }
    tile_grid_destroy(&map->tiles);
    free(map->objects);
    free(map->points);
    free(map->corners);
    free(map);
}

MapObject *map_add_object(Map *map, MapRole role, Vec2 position)
{
    REQUIRE(map->object_count < MAP_OBJECTS_MAX);
    map->objects = memory_reserve(map->objects, &map->object_capacity, map->object_count + 1,
                                  sizeof *map->objects);
    MapObject *object = &map->objects[map->object_count++];
    *object = (MapObject){.role = role, .position = position, .route_first = map->point_count};
    object->kind = role == MAP_SQUAD ? map_squad_kind() : KIND_NONE;
    return object;
}

MapObject *map_add_entity(Map *map, EntityKind kind, Vec2 position)
{
    MapObject *object = map_add_object(map, MAP_ENTITY, position);
    object->kind = kind;
    return object;
}

void map_add_route_point(Map *map, Vec2 point)
{
    REQUIRE(map->object_count > 0);
    map->points = memory_reserve(map->points, &map->point_capacity, map->point_count + 1,
                                 sizeof *map->points);
    map->points[map->point_count++] = point;
    map->objects[map->object_count - 1].route_count++;
}

bool map_set_outline(Map *map, MapObject *area, Polygon outline)
{
    REQUIRE(outline.count >= 3);
    int total = map->corner_count + outline.count;
    if (outline.count > MAP_OUTLINE_CORNERS_MAX || total > MAP_CORNERS_MAX) {
        return false;
    }
    map->corners = memory_reserve(map->corners, &map->corner_capacity, total, sizeof(Vec2));
    memcpy(map->corners + map->corner_count, outline.corners, outline.count * sizeof(Vec2));
    area->corner_first = map->corner_count;
    area->corner_count = outline.count;
    map->corner_count = total;
    return true;
}

Polygon map_outline(const Map *map, const MapObject *area)
{
    return (Polygon){area->corner_count > 0 ? map->corners + area->corner_first : NULL,
                     area->corner_count};
}

bool map_area_contains(const Map *map, const MapObject *area, Vec2 point)
{
    return box_overlaps(map_object_box(area), (Box){point, point}) &&
           (area->corner_count == 0 || polygon_contains(map_outline(map, area), point));
}

void map_truncate(Map *map, int count)
{
    if (count < map->object_count) {
        map->point_count = map->objects[count].route_first;
        map->object_count = count;
    }
}

Vec2 map_route_point(const Map *map, const MapObject *object, int index)
{
    return map->points[object->route_first + index % object->route_count];
}

int map_route_legs(const MapObject *object)
{
    return object->route_count < 2 ? 0 : object->route_count - !object->route_loops;
}

bool map_object_is(const MapObject *object, EntityKind kind)
{
    return object->role == MAP_ENTITY && object->kind == kind;
}

bool map_object_has(const MapObject *object, unsigned traits)
{
    return (object->role == MAP_ENTITY || object->role == MAP_SQUAD) &&
           kind_has(object->kind, traits);
}

bool map_object_is_box_obstacle(const MapObject *object)
{
    return map_object_has(object, TRAIT_OBSTACLE) && map_object_has(object, TRAIT_BOX) &&
           !map_object_has(object, TRAIT_OPENS);
}

bool map_object_is_round_obstacle(const MapObject *object)
{
    return map_object_has(object, TRAIT_OBSTACLE) && !map_object_has(object, TRAIT_BOX);
}

unsigned map_object_lock(const MapObject *object)
{
    const unsigned usual = object->kind == KIND_KEY ? LOCK_RED : LOCK_NONE;
    return object->keys.wired_to[0] != '\0'
               ? LOCK_SWITCH
               : (unsigned)spawn_keys_get(&object->keys, SPAWN_LOCK, usual);
}

EntityKind map_squad_kind(void)
{
    return kind_first_with(TRAIT_PATROLS);
}

Box map_object_box(const MapObject *object)
{
    Vec2 half = vec2_scale(object->size, 0.5F);
    return (Box){vec2_sub(object->position, half), vec2_add(object->position, half)};
}

TurnedBox map_object_turned_box(const MapObject *object)
{
    return turned_box_make(object->position, object->size, object->facing_deg);
}

int map_count(const Map *map, MapRole role)
{
    int count = 0;
    for (int i = 0; i < map->object_count; i++) {
        count += map->objects[i].role == role;
    }
    return count;
}

int map_object_creatures(const MapObject *object)
{
    if (object->role == MAP_SQUAD) {
        return MAP_SQUAD_SIZE;
    }
    return object->role == MAP_ENTITY && kind_is_creature(object->kind);
}

const char *map_object_class(const MapObject *object)
{
    static const char *const classes[MAP_ROLE_COUNT] = {
        [MAP_SPAWN] = "spawn",     [MAP_TREASURE] = "treasure", [MAP_EXIT] = "exit",
        [MAP_BUSH] = "bush",       [MAP_SQUAD] = "squad",       [MAP_SIGN] = "sign",
        [MAP_STATION] = "station", [MAP_EXHIBIT] = "exhibit",   [MAP_CHECKPOINT] = "checkpoint",
    };
    REQUIRE(object->role < MAP_ROLE_COUNT);
    return object->role == MAP_ENTITY ? kind_name(object->kind) : classes[object->role];
}

const char *map_role_help(MapRole role)
{
    static const char *const lines[MAP_ROLE_COUNT] = {
        [MAP_EXIT] = "Carry treasure into it",
        [MAP_BUSH] = "Hides you from anyone who is not right beside it",
        [MAP_SQUAD] = "Four guards in formation, who run to where you will be",
        [MAP_CHECKPOINT] = "In the lesson, being seen only sends you back here"};
    return lines[role];
}

bool map_class_at(int index, MapObject *sample)
{
    bool is_role = index < MAP_ROLE_COUNT;
    sample->role = is_role ? (MapRole)index : MAP_ENTITY;
    sample->kind = is_role ? KIND_NONE : (EntityKind)(index - MAP_ROLE_COUNT);
    if (sample->role == MAP_SQUAD) {
        sample->kind = map_squad_kind();
    }
    return sample->role != MAP_ENTITY || kind_is_placeable(sample->kind);
}

bool map_class_find(const char *class_name, MapObject *object)
{
    for (int i = 0; i < MAP_CLASS_COUNT && *class_name; i++) {
        if (map_class_at(i, object) &&
            text_equal_ignoring_case(class_name, map_object_class(object))) {
            return true;
        }
    }
    return false;
}

bool map_class_exists(const char *class_name)
{
    MapObject sample;
    return map_class_find(class_name, &sample);
}

/* A ring with a mouth, so that a body can stand in its middle and touch nothing. */
static PixelMask horseshoe(void)
{
    const float outer = PIXEL_MASK_SIDE / 2.0F;
    PixelMask pixels = {0};
    for (int y = 0; y < PIXEL_MASK_SIDE; y++) {
        for (int x = 0; x < PIXEL_MASK_SIDE; x++) {
            Vec2 offset = vec2_sub(tile_centre(x, y), vec2(outer, outer));
            float radius = vec2_length(offset);
            bool in_mouth = offset.y > 0 && fabsf(offset.x) < 0.4F * outer;
            if (radius < outer && radius > 0.6F * outer && !in_mouth) {
                pixel_mask_set(&pixels, x, y);
            }
        }
    }
    return pixels;
}

Shape map_exhibit_shape(const MapObject *exhibit, PixelMask *pixels)
{
    float side = maxf(exhibit->size.x, exhibit->size.y);
    if (strcmp(exhibit->text, EXHIBIT_MASK) == 0) {
        *pixels = horseshoe();
        return shape_mask((PlacedMask){pixels, exhibit->position, side});
    }
    if (strcmp(exhibit->text, EXHIBIT_CIRCLE) == 0) {
        return shape_circle((Circle){exhibit->position, side / 2});
    }
    if (strcmp(exhibit->text, EXHIBIT_TURNED_BOX) == 0) {
        return shape_turned_box(map_object_turned_box(exhibit));
    }
    return shape_box(map_object_box(exhibit));
}

const MapObject *map_area_at(const Map *map, MapRole role, Vec2 point)
{
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (object->role == role && map_area_contains(map, object, point)) {
            return object;
        }
    }
    return NULL;
}

/* A crate that the terrain finds too large is left out, on server and client alike. */
static Terrain *build_boxes(const Map *map, int spare_obstacles, unsigned unless_traits)
{
    int obstacles = spare_obstacles;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        obstacles += map_object_has(object, TRAIT_OBSTACLE);
    }
    Terrain *terrain = terrain_create(&map->tiles, obstacles);
    for (int i = 0; i < map->object_count; i++) {
        if (map_object_is_box_obstacle(&map->objects[i]) &&
            !map_object_has(&map->objects[i], unless_traits)) {
            terrain_add_crate(terrain, map_object_turned_box(&map->objects[i]), 0);
        }
    }
    return terrain;
}

Terrain *map_build_crates(const Map *map, int spare_obstacles)
{
    return build_boxes(map, spare_obstacles, 0);
}

Terrain *map_build_obstacles(const Map *map)
{
    Terrain *terrain = map_build_crates(map, 0);
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (map_object_is_round_obstacle(object)) {
            terrain_add_barrel(terrain, (Circle){object->position, kind_radius_m(object->kind)}, 0);
        }
    }
    return terrain;
}

Terrain *map_build_obstacles_and_doors(const Map *map)
{
    Terrain *terrain = map_build_obstacles(map);
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *door = &map->objects[i];
        if (map_object_has(door, TRAIT_OPENS) && spawn_keys_get(&door->keys, SPAWN_OPEN, 0) == 0) {
            terrain_add_wall(terrain, map_object_turned_box(door), 0, false);
        }
    }
    return terrain;
}

Terrain *map_build_terrain(const Map *map, int spare_obstacles)
{
    Terrain *terrain = build_boxes(map, spare_obstacles, TRAIT_CHANGES);
    uint32_t bushes = 0;
    for (int i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (object->role == MAP_BUSH) {
            float side = maxf(object->size.x, object->size.y);
            terrain_add_bush(terrain, object->position, side, ++bushes);
        }
    }
    return terrain;
}

int map_object_entities(const MapObject *object)
{
    return object->role == MAP_SQUAD ? MAP_SQUAD_SIZE : object->role == MAP_ENTITY;
}

int map_entity_count(const Map *map)
{
    int count = 0;
    for (int i = 0; i < map->object_count; i++) {
        count += map_object_entities(&map->objects[i]);
    }
    return count;
}

bool map_fits_world(const Map *map, Error *error)
{
    const int placed = map_entity_count(map);
    return placed <= PLACED_BY_MAP_MAX ||
           error_set(error, "the map places %d things, counting %d to a squad: the limit is %d",
                     placed, MAP_SQUAD_SIZE, PLACED_BY_MAP_MAX);
}
