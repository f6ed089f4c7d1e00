/* What a Tiled object takes from its template, its tile and its class, which lie in other files.
 * Each of those is worked out once, so an instance costs the same however much it inherits. */
#pragma once

#include "server/maps/tiled/project.h"
#include "server/maps/tiled/tiled_limits.h"
#include "server/maps/tiled/tilesets.h"
#include "shared/game/map/map.h"

/* One byte more than the game keeps of a text shows that it was cut, and this leaves room for a
 * whole character. */
enum { TILED_TEXT_BYTES = MAP_TEXT_BYTES + 5 };

typedef struct {
    const json_t *node; /* Its own, which gives its place. */
    char name[TILED_TEXT_BYTES], class_name[TILED_TEXT_BYTES], text[TILED_TEXT_BYTES];
    Pixels size;
    double rotation_deg;
    const json_t *shape; /* The node that has its "polygon", "ellipse" or the like, or NULL. */
    uint32_t gid;        /* Zero unless it is a tile object. */
    TileInfo tile;
    json_t *properties[TILED_TEMPLATE_CHAIN_MAX + 1]; /* Lists: its own, then its templates'. */
    int list_count;
    int64_t property_count;
    json_t *tile_properties, *class_properties; /* Or NULL. */
} TiledObject;

typedef struct {
    TiledReader *reader;
    Tilesets *tilesets; /* The map's. */
    const Project *project;
    json_t *template_indices; /* By path. */
    TiledObject *templates;
    int template_count, template_capacity;
    int64_t property_count;
} Inheritance;

Inheritance inheritance_create(TiledReader *reader, Tilesets *tilesets, const Project *project);
void inheritance_destroy(Inheritance *inheritance);

/* The object's own fields over those that it inherits, as Tiled gives when it detaches templates.
 * A file that is missing is a warning. */
TiledObject inheritance_resolve(Inheritance *inheritance, const json_t *node);
void tiled_object_destroy(TiledObject *object);
