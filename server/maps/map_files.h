/* The files that a Tiled map is made of. */
#pragma once

#include "server/maps/mapload.h"
#include "shared/platform/file_set.h"

/* Adds its tilesets, its templates and whatever else loading it reads. It takes as long as a load,
 * and finds what it can in a map that is broken. */
void map_files_add(FileSet *files, const char *path, const MapOptions *options);
