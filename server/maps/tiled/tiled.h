/* Tiled maps, in XML or JSON. */
#pragma once

#include "server/maps/map_diagnostics.h"
#include "shared/base/error.h"
#include "shared/game/map/map.h"

typedef struct {
    const char *name;       /* For the map. */
    const char *path;       /* For errors, and to find tilesets and templates from. */
    const char *text;       /* UTF-8, and terminated. */
    const char *wall_layer; /* NULL for the usual names. */
    bool built_in;          /* `path` is only a name, and no file is opened. */
} TiledSource;

/* The map as it was drawn, before any check, or NULL. It is safe for any text. */
Map *tiled_read(TiledSource source, Notes *warnings, Error *error);
