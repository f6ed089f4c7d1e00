/* Loads a map by its name: a shipped map's, a Tiled file's path, `random:SIZE` or `empty:SIZE`. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/maps/generator/generator.h"
#include "server/maps/map_diagnostics.h"
#include "shared/base/error.h"
#include "shared/game/map/map.h"
#include "shared/game/tuning.h"
#include "shared/platform/file_set.h"

typedef struct {
    uint64_t seed;          /* For `random`. */
    int enemies;            /* For `random`: exactly this many creatures, or MAP_ENEMIES_TO_SUIT. */
    const char *wall_layer; /* For a file. NULL or empty takes the layers with the usual names. */
    Tuning tuning;          /* The cones that spawns must be clear of. */
} MapOptions;

MapOptions map_options_defaults(void);

/* NULL if it cannot be read or played. `warnings` may be NULL. It keeps no state between calls.
 * Free the result with map_destroy. */
Map *mapload(const char *name, const MapOptions *options, Notes *warnings, Error *error);

/* The map as it was drawn, for map_check to mend. It may not be playable. */
Map *mapload_unchecked(const char *name, const MapOptions *options, Notes *warnings, Error *error);

/* False for a name such as `random:3`, which is a wrong command line rather than a bad file.
 * It opens nothing. */
bool mapload_name_is_valid(const char *name, Error *error);

bool mapload_name_is_random(const char *name);

/* Adds a Tiled map's tilesets, its templates and whatever else loading it reads. It takes as long
 * as a load, and finds what it can in a map that is broken. */
void map_files_add(FileSet *files, const char *path, const MapOptions *options);

/* A file of server/maps/shipped, which the build copies into the program. */
typedef struct {
    const char *name; /* Without ".tmx". NULL ends the list. */
    const char *text;
} ShippedFile;

extern const ShippedFile shipped_files[];
