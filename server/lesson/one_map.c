#include "server/lesson/one_map.h"

#include "protocol/recording/stored_map.h"
#include "server/maps/map_check.h"
#include "server/maps/mapload.h"

static struct {
    const uint8_t *bytes;
    size_t size;
} given;

void one_map_set(const uint8_t *bytes, size_t size)
{
    given.bytes = bytes;
    given.size = size;
}

MapOptions map_options_defaults(void)
{
    return (MapOptions){.tuning = tuning_defaults()};
}

Map *mapload(const char *name, const MapOptions *options, Notes *warnings, Error *error)
{
    (void)options;
    (void)warnings;
    Map *map = map_decode_whole(given.bytes, given.size);
    if (map == NULL) {
        error_set(error, "the map %s is damaged", name);
    }
    return map;
}

ModeId map_default_mode(const Map *map)
{
    (void)map;
    return MODE_RANGE;
}

bool map_plays_mode(const Map *map, ModeId mode, Error *error)
{
    return mode == MODE_RANGE || error_set(error, "%s is for practice", map->name);
}

/* Nothing is recorded here. */
MapBlob stored_map_pack(const Map *map)
{
    (void)map;
    return (MapBlob){0};
}
