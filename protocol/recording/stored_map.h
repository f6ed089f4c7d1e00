/* A map as a recording holds it: what clients are told of it, compressed with zstd. */
#pragma once

#include "protocol/messages/map_blob.h"

/* Slow for a large map. Release it with map_blob_release. */
MapBlob stored_map_pack(const Map *map);

/* Safe for any bytes. NULL if they are not a map. */
Map *stored_map_unpack(const uint8_t *data, size_t size);
