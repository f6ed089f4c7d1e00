/* Maps that many sessions of one thread download, unpacked once. A load generator's bots would
 * otherwise each hold megabytes of the same walls. */
#pragma once

#include "protocol/messages/map_blob.h"
#include "shared/game/client_terrain.h"

/* A map with its ground. It lasts until its last user has let it go. */
typedef struct SharedMap SharedMap;

/* All zero is empty. */
typedef struct {
    /* Sessions then also take turns with one Terrain, so that a View lasts only until any of them
     * is next updated or viewed. It saves memory, and costs a little for each View. */
    bool shares_terrain;
    SharedMap *newest;
} MapCache;

void map_cache_release(MapCache *cache);

/* `hash` must be that of the data. NULL if it cannot be unpacked. `cache` may be NULL. */
SharedMap *map_cache_unpack(MapCache *cache, MapHash hash, const uint8_t *data, size_t size,
                            Error *error);

/* Takes the map over. */
SharedMap *shared_map_make(Map *map);

/* Accepts NULL. Destroy the user's terrain first. */
void shared_map_release(SharedMap *shared);

const Map *shared_map_get(const SharedMap *shared);
ClientTerrain *shared_map_create_terrain(const SharedMap *shared);
