/* The contents of the files of a new Tiled project. */
#pragma once

#include "shared/game/map/map.h"
#include "shared/platform/buffer.h"

enum { KIT_TILE_PIXELS = 32 };

/* A tile's number in the map, which is one more than in the tileset. */
typedef enum { KIT_NO_TILE, KIT_WALL, KIT_LOW_WALL, KIT_FLOOR, KIT_TILE_END } KitTile;

#define KIT_XML_HEADER "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define KIT_OBJECT_TYPES "objecttypes.xml"
#define KIT_SESSION "sightline.tiled-session"
#define KIT_TILESET "tiles.tsx"
#define KIT_TILE_IMAGE "tiles.png"

void kit_project(Buffer *out);

/* It opens the map. Without it, Tiled 1.8 ignores a project that is named on its command line. */
void kit_session(Buffer *out);

/* The project's classes again, where Tiled before 1.9 looks for them. */
void kit_object_types(Buffer *out);

/* `sample` is from map_class_at. */
void kit_template(const MapObject *sample, bool as_route, Buffer *out);

void kit_tileset(Buffer *out);
void kit_tile_image(Buffer *out);
void kit_first_map(Buffer *out);
