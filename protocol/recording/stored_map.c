#include "protocol/recording/stored_map.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include <stdlib.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 3 };

MapBlob stored_map_pack(const Map *map)
{
    const BitWriter plain = map_encode(map);
    const size_t bound = ZSTD_compressBound(bits_written_bytes(&plain));
    MapBlob blob = {.data = NEW_ARRAY(uint8_t, bound)};
    blob.size =
        ZSTD_compress(blob.data, bound, plain.data, bits_written_bytes(&plain), COMPRESSION_LEVEL);
    REQUIRE(!ZSTD_isError(blob.size));
    blob.hash = map_blob_hash(blob.data, blob.size);
    free(plain.data);
    return blob;
}

Map *stored_map_unpack(const uint8_t *data, size_t size)
{
    const unsigned long long plain_size = ZSTD_getFrameContentSize(data, size);
    if (plain_size > MAP_BLOB_BYTES_MAX) {
        return NULL;
    }
    uint8_t *plain = NEW_ARRAY(uint8_t, plain_size);
    Map *map = ZSTD_decompress(plain, plain_size, data, size) == plain_size
                   ? map_decode(plain, plain_size)
                   : NULL;
    free(plain);
    return map;
}
