/* `--watch`: reloads the map in play when its file, or one that it uses, is saved. */
#pragma once

#include <uv.h>

#include "server/match/match.h"

typedef struct MapWatch MapWatch;

/* `wall_layer` may be NULL. */
MapWatch *map_watch_create(uv_loop_t *loop, Match *match, const char *wall_layer);

/* Call it once the loop's handles are closed and the match is destroyed. Accepts NULL. */
void map_watch_destroy(MapWatch *watch);
