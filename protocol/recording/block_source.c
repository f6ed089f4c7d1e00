#include "protocol/recording/block_source.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "shared/base/memory.h"

enum {
    SEARCH_STEP_BYTES = 4096,
    /* A file with a wrong header and no block this near its start is something else. */
    FIRST_BLOCK_SEARCH_BYTES = 1 << 20,
    NOT_FOUND = -1,
};

static size_t read_at(const BlockSource *source, int64_t offset, uint8_t *bytes, size_t size)
{
    return source->bytes->read_at(source->bytes, offset, bytes, size);
}

/* The first good header that starts from `from` and before `end`. Each is followed by zstd's magic
 * number, so few places need their checksum tried. */
static int64_t find_header(const BlockSource *source, int64_t from, int64_t end)
{
    const uint32_t magic = ZSTD_MAGICNUMBER;
    enum { NEEDED = BLOCK_HEADER_BYTES + sizeof magic };
    for (; from < end; from += SEARCH_STEP_BYTES) {
        uint8_t bytes[SEARCH_STEP_BYTES + NEEDED - 1];
        size_t size = read_at(source, from, bytes, sizeof bytes);
        size_t places = size >= NEEDED ? size - NEEDED + 1 : 0;
        places = (int64_t)places < end - from ? places : (size_t)(end - from);
        const uint8_t *first = bytes + BLOCK_HEADER_BYTES;
        for (const uint8_t *at = first;
             (at = memchr(at, magic & 0xFF, places - (size_t)(at - first))) != NULL; at++) {
            BlockHeader header;
            if (memcmp(at, &magic, sizeof magic) == 0 &&
                block_header_read(at - BLOCK_HEADER_BYTES, &header)) {
                return from + (at - first);
            }
        }
    }
    return NOT_FOUND;
}

bool block_source_open(BlockSource *source, ByteSource *bytes, Error *error)
{
    *source = (BlockSource){.bytes = bytes};
    uint8_t header[RECORDING_HEADER_BYTES];
    size_t size = read_at(source, 0, header, sizeof header);
    source->header_damaged = !recording_header_check(header, size, error);
    if (source->header_damaged && (size < sizeof header || recording_header_is_later(header) ||
                                   find_header(source, 0, FIRST_BLOCK_SEARCH_BYTES) == NOT_FOUND)) {
        error_set(error, "%s: %s", bytes->name, error->text);
        block_source_close(source);
        return false;
    }
    return true;
}

void block_source_close(BlockSource *source)
{
    source->bytes->close(source->bytes);
}

/* The stored bytes, which the caller frees. */
static uint8_t *read_packed(const BlockSource *source, const StoredBlock *block,
                            BlockHealth *health)
{
    size_t size = block->header.packed_bytes;
    uint8_t *packed = memory_alloc(size, 1);
    bool is_there = read_at(source, block->offset, packed, size) == size;
    *health = is_there ? block_check(&block->header, packed) : BLOCK_BROKEN;
    return packed;
}

uint8_t *block_source_read(const BlockSource *source, const StoredBlock *block)
{
    BlockHealth health;
    uint8_t *packed = read_packed(source, block, &health);
    uint8_t *plain = memory_alloc(block->header.plain_bytes, 1);
    bool whole = health != BLOCK_BROKEN && block_unpack(&block->header, packed, plain);
    free(packed);
    if (!whole) {
        free(plain);
        return NULL;
    }
    return plain;
}

BlockWalk block_walk_start(const BlockSource *source)
{
    return (BlockWalk){.source = source, .offset = RECORDING_HEADER_BYTES};
}

/* Stands on the next good header, or fails at the end of the file. */
static bool reach_header(BlockWalk *walk)
{
    uint8_t bytes[BLOCK_HEADER_BYTES];
    while (walk->offset != NOT_FOUND &&
           walk->offset + BLOCK_HEADER_BYTES <= walk->source->bytes->size) {
        bool is_there = read_at(walk->source, walk->offset, bytes, sizeof bytes) == sizeof bytes;
        walk->health = is_there ? block_header_check(bytes) : BLOCK_BROKEN;
        if (walk->health != BLOCK_BROKEN && block_header_read(bytes, &walk->block.header)) {
            walk->block.offset = walk->offset + BLOCK_HEADER_BYTES;
            return true;
        }
        walk->skipped = true;
        walk->offset = find_header(walk->source, walk->offset + 1, walk->source->bytes->size);
    }
    return false;
}

bool block_walk_next(BlockWalk *walk)
{
    walk->skipped = false;
    if (!reach_header(walk)) {
        return false;
    }
    const BlockSource *source = walk->source;
    int64_t end = walk->block.offset + walk->block.header.packed_bytes;
    /* Where bytes have gone missing, the next block starts inside this one. Looking for it first
     * also keeps a file of overlapping blocks from being read many times over. */
    int64_t next = find_header(source, walk->block.offset,
                               end < source->bytes->size ? end : source->bytes->size);
    if (next == NOT_FOUND && end > source->bytes->size) {
        return false;
    }
    BlockHealth contents = BLOCK_BROKEN;
    if (next == NOT_FOUND) {
        free(read_packed(source, &walk->block, &contents));
    }
    walk->health = contents > walk->health ? contents : walk->health;
    walk->offset = next == NOT_FOUND ? end : next;
    return true;
}
