#include "protocol/session/map_cache.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

struct SharedMap {
    Map *map;
    ClientTerrain *ground; /* NULL if each user builds one. */
    MapHash hash;
    int user_count;
};

SharedMap *shared_map_make(Map *map)
{
    SharedMap *shared = NEW(SharedMap);
    *shared = (SharedMap){map, .user_count = 1};
    return shared;
}

void shared_map_release(SharedMap *shared)
{
    if (shared != NULL && --shared->user_count == 0) {
        client_terrain_destroy(shared->ground);
        map_destroy(shared->map);
        free(shared);
    }
}

const Map *shared_map_get(const SharedMap *shared)
{
    return shared->map;
}

ClientTerrain *shared_map_create_terrain(const SharedMap *shared)
{
    return shared->ground != NULL ? client_terrain_share(shared->ground)
                                  : client_terrain_create(shared->map);
}

void map_cache_release(MapCache *cache)
{
    shared_map_release(cache->newest);
    cache->newest = NULL;
}

SharedMap *map_cache_unpack(MapCache *cache, MapHash hash, const uint8_t *data, size_t size,
                            Error *error)
{
    if (cache != NULL && cache->newest != NULL &&
        memcmp(cache->newest->hash.bytes, hash.bytes, MAP_HASH_BYTES) == 0) {
        cache->newest->user_count++;
        return cache->newest;
    }
    Map *map = map_blob_unpack(data, size, error);
    SharedMap *shared = map != NULL ? shared_map_make(map) : NULL;
    if (shared != NULL && cache != NULL) {
        shared->hash = hash;
        shared->ground = cache->shares_terrain ? client_terrain_create(map) : NULL;
        shared->user_count++;
        map_cache_release(cache);
        cache->newest = shared;
    }
    return shared;
}
