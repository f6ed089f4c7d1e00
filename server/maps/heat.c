#include "server/maps/heat.h"

#include <stdlib.h>

#include "shared/base/memory.h"

Heat heat_create(const Map *map)
{
    Heat heat = {.width = map->tiles.width, .height = map->tiles.height};
    for (HeatKind kind = 0; kind < HEAT_KIND_COUNT; kind++) {
        heat.counts[kind] = NEW_ARRAY(int, heat.width *heat.height);
    }
    return heat;
}

void heat_destroy(Heat *heat)
{
    for (HeatKind kind = 0; kind < HEAT_KIND_COUNT; kind++) {
        free(heat->counts[kind]);
    }
    *heat = (Heat){0};
}

void heat_add(Heat *heat, HeatKind kind, Vec2 place)
{
    const int x = floor_to_int(place.x);
    const int y = floor_to_int(place.y);
    if (x >= 0 && x < heat->width && y >= 0 && y < heat->height) {
        heat->counts[kind][y * heat->width + x]++;
        heat->totals[kind]++;
    }
}
