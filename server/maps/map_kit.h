/* `--new-map`: a Tiled project with a class and a template for all that can be placed, and a small
 * heist to start from. */
#pragma once

#include "shared/base/error.h"

#define MAP_KIT_MAP "map.tmx"
#define MAP_KIT_PROJECT "sightline.tiled-project"

/* Makes the folder if need be. If any of its files is there already, nothing is written. */
bool map_kit_write(const char *folder, Error *error);
