/* A map that is ready to play and to send. It never changes, so any thread may read it. Spectators
 * may still be watching one that the players have left, so it counts its users. */
#pragma once

#include "protocol/messages/map_blob.h"
#include "server/maps/mapload.h"

typedef struct {
    Map *map;
    MapBlob blob;
    MapBlob stored; /* For a recording. */
    char *name;     /* As the host gave it: a shipped map, a path or `random:48`. */
    uint64_t seed;
    int users;
} LoadedMap;

/* Slow, and safe on any thread. NULL if it cannot be read or played. The caller is its one user. */
LoadedMap *loaded_map_create(const char *name, const MapOptions *options, Notes *warnings,
                             Error *error);

/* Makes `*holder` a user of `map` in place of what it held. Either may be NULL. */
void loaded_map_assign(LoadedMap **holder, LoadedMap *map);
