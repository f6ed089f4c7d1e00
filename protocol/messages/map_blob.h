/* What clients are told of a map, deflated and hashed. */
#pragma once

#include "protocol/messages/bits.h"
#include <stddef.h>
#include <stdint.h>

#include "shared/base/error.h"
#include "shared/game/map/map.h"

enum {
    MAP_HASH_BYTES = 16,
    MAP_BLOB_BYTES_MAX = 12 << 20, /* Compressed or not. The largest legal map fits. */
};

typedef struct {
    uint8_t bytes[MAP_HASH_BYTES];
} MapHash;

typedef struct {
    uint8_t *data;
    size_t size;
    MapHash hash;
} MapBlob;

MapBlob map_blob_pack(const Map *map);
void map_blob_release(MapBlob *blob);

MapHash map_blob_hash(const uint8_t *data, size_t size);

/* Safe for any bytes. NULL if they are not a map. */
Map *map_blob_unpack(const uint8_t *data, size_t size, Error *error);

/* The same with no compression, for recordings, which have their own. Free the writer's data. */
BitWriter map_encode(const Map *map);
Map *map_decode(const uint8_t *plain, size_t size);

/* With routes and spawn keys too, for a match that runs in a page. */
BitWriter map_encode_whole(const Map *map);
Map *map_decode_whole(const uint8_t *plain, size_t size);
