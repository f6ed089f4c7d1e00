#include "server/match/loaded_map.h"
#include "protocol/recording/stored_map.h"

#include <stdlib.h>

#include "shared/base/memory.h"

LoadedMap *loaded_map_create(const char *name, const MapOptions *options, Notes *warnings,
                             Error *error)
{
    Map *map = mapload(name, options, warnings, error);
    if (map == NULL) {
        return NULL;
    }
    LoadedMap *loaded = NEW(LoadedMap);
    *loaded = (LoadedMap){
        map, map_blob_pack(map), stored_map_pack(map), memory_copy_text(name), options->seed, 1};
    return loaded;
}

void loaded_map_assign(LoadedMap **holder, LoadedMap *map)
{
    LoadedMap *old = *holder;
    *holder = map;
    if (map != NULL) {
        map->users++;
    }
    if (old != NULL && --old->users == 0) {
        map_blob_release(&old->blob);
        map_blob_release(&old->stored);
        map_destroy(old->map);
        free(old->name);
        free(old);
    }
}
