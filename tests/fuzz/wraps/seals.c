/* Takes away compression and checksums. A hostile peer would get them right, and a
 * mutation never does, so they would only hide what lies behind them. */
#include <string.h>
#include <zlib.h>

#include "protocol/snapshot/frame.h"
#include "protocol/snapshot/snapshot.h"
#include "tests/support/wrap.h"

static size_t copy_if_it_fits(void *to, size_t capacity, const void *from, size_t size)
{
    if (size > capacity) {
        return SIZE_MAX; /* One of zstd's errors. */
    }
    if (size > 0) {
        memcpy(to, from, size);
    }
    return size;
}

WRAP(size_t, ZSTD_compress, void *to, size_t capacity, const void *from, size_t size,
     int level UNUSED)
{
    return copy_if_it_fits(to, capacity, from, size);
}

WRAP(size_t, ZSTD_decompress, void *to, size_t capacity, const void *from, size_t size)
{
    return copy_if_it_fits(to, capacity, from, size);
}

WRAP(unsigned long long, ZSTD_getFrameContentSize, const void *data UNUSED, size_t size)
{
    return size;
}

WRAP(int, compress2, Bytef *to, uLongf *size, const Bytef *from, uLong from_size, int level UNUSED)
{
    *size = copy_if_it_fits(to, *size, from, from_size);
    return Z_OK;
}

WRAP(int, uncompress, Bytef *to, uLongf *size, const Bytef *from, uLong from_size)
{
    *size = copy_if_it_fits(to, *size, from, from_size);
    return Z_OK;
}

WRAP(uLong, crc32_z, uLong crc, const Bytef *data UNUSED, z_size_t size UNUSED)
{
    return crc;
}

WRAP(int, crypto_generichash, unsigned char *hash, size_t hash_size,
     const unsigned char *data UNUSED, unsigned long long size UNUSED,
     const unsigned char *key UNUSED, size_t key_size UNUSED)
{
    memset(hash, 0, hash_size);
    return 0;
}

WRAP(uint32_t, frame_checksum, const Frame *frame UNUSED)
{
    return 0;
}

WRAP(uint16_t, snapshot_checksum, Tick tick UNUSED, uint32_t entity_hash_sum UNUSED,
     const int32_t *own_row UNUSED, int own_width UNUSED)
{
    return 0;
}

WRAP(SnapshotTail, snapshot_tail_read, BitReader *reader)
{
    return (SnapshotTail){.partial = REAL(snapshot_tail_read)(reader).partial};
}
