/* A map: its tiles, and the objects that a round starts with. */
#pragma once

#include <stdbool.h>

#include "shared/game/ids.h"
#include "shared/game/kind.h"
#include "shared/game/map/polygon.h"
#include "shared/game/map/settings.h"
#include "shared/game/spawn.h"
#include "shared/math/vec2.h"
#include "shared/physics/terrain.h"
#include "shared/physics/tile_grid.h"

enum {
    MAP_SIDE_MAX = 1024,
    MAP_OBJECTS_MAX = 50000,
    MAP_NAME_BYTES = 64,
    MAP_TEXT_BYTES = 160,
    MAP_SQUAD_SIZE = 4,
    MAP_OUTLINE_CORNERS_MAX = 256,
    MAP_CORNERS_MAX = 100000, /* Of all outlines together. */
};

/* The order is on the wire and in recordings: add at the end. */
typedef enum {
    MAP_SPAWN,    /* A place to start. */
    MAP_TREASURE, /* A place where a treasure may lie. */
    MAP_EXIT,     /* An area: see `corner_count`. */
    MAP_BUSH,
    MAP_ENTITY,     /* One entity of `kind`: a creature, crate, barrel, dummy and so on. */
    MAP_SQUAD,      /* MAP_SQUAD_SIZE creatures of `kind` who share the route. */
    MAP_SIGN,       /* `text`, written on the floor. */
    MAP_STATION,    /* An area of the range. `text` is one of the STATION_ names. */
    MAP_EXHIBIT,    /* A shape to walk into. `text` is one of the EXHIBIT_ names. */
    MAP_CHECKPOINT, /* An area of the lesson. Whoever is seen goes back to the last that they
                       crossed. */
    MAP_ROLE_COUNT,
} MapRole;

#define STATION_LESSON "lesson"
#define STATION_VISION "vision"
#define STATION_GRAVITY "gravity"
#define STATION_COLLISION "collision"
#define STATION_ARTILLERY "artillery"
#define STATION_STEERING "steering"

#define EXHIBIT_BOX "box"
#define EXHIBIT_TURNED_BOX "turned box"
#define EXHIBIT_CIRCLE "circle"
#define EXHIBIT_MASK "mask"

typedef struct {
    /* What clients are sent. */
    MapRole role;
    EntityKind kind;
    Vec2 position; /* Its centre, or the first point of its route. */
    Vec2 size;
    float facing_deg;
    char text[MAP_TEXT_BYTES];
    /* An area with no corners is the upright rectangle of `size`, whatever its facing. Otherwise
     * that rectangle holds its outline, which holds `position`. */
    int corner_first; /* Into Map.corners. */
    int corner_count;
    /* What only the server needs. */
    Team team;        /* The side that a spawn is for in `teams`. TEAM_NONE is anyone's. */
    bool arena_only;  /* A spawn that a heist does not use. */
    int min_players;  /* A creature that appears only with at least this many players. */
    int route_first;  /* Into Map.points. */
    int route_count;  /* Zero for a creature that stands at its post. */
    bool route_loops; /* Otherwise it is walked there and back. */
    SpawnKeys keys;   /* Facing and size are taken from above, not from here. */
} MapObject;

typedef struct {
    char name[MAP_NAME_BYTES];
    MapSettings settings;
    TileGrid tiles;
    MapObject *objects;
    int object_count;
    int object_capacity;
    Vec2 *points;
    int point_count;
    int point_capacity;
    Vec2 *corners;
    int corner_count;
    int corner_capacity;
} Map;

/* All floor, with no objects. */
Map *map_create(const char *name, int width, int height);
void map_destroy(Map *map);

/* The result is valid until the next object is added. */
MapObject *map_add_object(Map *map, MapRole role, Vec2 position);
MapObject *map_add_entity(Map *map, EntityKind kind, Vec2 position);

/* Extends the route of the object that was added last. */
void map_add_route_point(Map *map, Vec2 point);

/* Copies the corners, of which there are 3 or more. False if they are past either limit. */
bool map_set_outline(Map *map, MapObject *area, Polygon outline);
Polygon map_outline(const Map *map, const MapObject *area);
bool map_area_contains(const Map *map, const MapObject *area, Vec2 point);

/* Takes back the objects from `count` on, with their routes. */
void map_truncate(Map *map, int count);

/* A step past the route's end is its first point again. */
Vec2 map_route_point(const Map *map, const MapObject *object, int index);

/* Leg i runs from point i to point i + 1. */
int map_route_legs(const MapObject *object);

bool map_object_is(const MapObject *object, EntityKind kind);
bool map_object_has(const MapObject *object, unsigned traits); /* Any of them. */
bool map_object_is_box_obstacle(const MapObject *object);      /* To the terrain, a crate. */
bool map_object_is_round_obstacle(const MapObject *object);    /* To the terrain, a barrel. */

/* What a door starts locked by, or a key opens: a Lock. */
unsigned map_object_lock(const MapObject *object);

/* What a squad is made of: the first creature in the table that patrols. */
EntityKind map_squad_kind(void);

Box map_object_box(const MapObject *object); /* Upright, whatever its facing. */
TurnedBox map_object_turned_box(const MapObject *object);

int map_count(const Map *map, MapRole role);

/* How many creatures the object puts in the world: 0, 1 or MAP_SQUAD_SIZE. */
int map_object_creatures(const MapObject *object);

/* The most entities that the object, or the whole map, has in the world at once. */
int map_object_entities(const MapObject *object);
int map_entity_count(const Map *map);

/* It leaves a world slots for the bodies and treasures of 512 seats. */
enum { PLACED_BY_MAP_MAX = 64500 };

/* False for a map that places more than that. */
bool map_fits_world(const Map *map, Error *error);

/* Its word in map files and messages: "spawn", "squad", "guard" and so on. */
const char *map_object_class(const MapObject *object);

/* One line for the help screen, or NULL. */
const char *map_role_help(MapRole role);

/* Classes are numbered by role and then by kind. These set the object's role and kind, and return
 * false for a number or a name, in any letter case, that is no class. */
enum { MAP_CLASS_COUNT = MAP_ROLE_COUNT + KIND_COUNT };
bool map_class_at(int index, MapObject *sample);
bool map_class_find(const char *class_name, MapObject *object);

bool map_class_exists(const char *class_name);

/* The shape of a MAP_EXHIBIT. A mask's pixels are written to `pixels`, which the shape borrows. */
Shape map_exhibit_shape(const MapObject *exhibit, PixelMask *pixels);

/* The first object of that role whose area holds the point, or NULL. */
const MapObject *map_area_at(const Map *map, MapRole role, Vec2 point);

/* The tiles and crates, with room for the map's barrels and `spare_obstacles` more. */
Terrain *map_build_crates(const Map *map, int spare_obstacles);

/* The tiles and obstacles that a round begins with, for planning. It has no doors or bushes. */
Terrain *map_build_obstacles(const Map *map);

/* With the doors too that stay shut while no player opens them. */
Terrain *map_build_obstacles_and_doors(const Map *map);

/* The fixed ground: tiles, bushes and the map's crates, whose tags are zero. It has room for the
 * map's barrels and `spare_obstacles` more. The map must outlive it. */
Terrain *map_build_terrain(const Map *map, int spare_obstacles);
