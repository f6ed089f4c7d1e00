#include "protocol/recording/block_file.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "shared/base/memory.h"

enum {
    BLOCKS_MAX = 1 << 22 /* 48 days of play. */
};

static size_t read_at(const BlockFile *file, int64_t offset, uint8_t *bytes, size_t size)
{
    uv_fs_t request;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    int result = uv_fs_read(NULL, &request, file->file, &buffer, 1, offset, NULL);
    uv_fs_req_cleanup(&request);
    return result > 0 ? (size_t)result : 0;
}

/* Looks before it opens, because opening a pipe could wait for ever. */
static bool open_regular_file(BlockFile *file, const char *path, int64_t *size, Error *error)
{
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    uv_stat_t status = request.statbuf;
    uv_fs_req_cleanup(&request);
    if (result == 0 && (status.st_mode & S_IFMT) != S_IFREG) {
        return error_set(error, "%s: not a regular file", path);
    }
    if (result == 0) {
        *size = (int64_t)status.st_size;
        result = file->file = uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL);
        uv_fs_req_cleanup(&request);
    }
    return result >= 0 || error_set(error, "%s: %s", path, uv_strerror(result));
}

static bool index_ticks(BlockFile *file, IndexedBlock block)
{
    const IndexedBlock *last =
        file->tick_block_count > 0 ? &file->ticks[file->tick_block_count - 1] : NULL;
    bool follows =
        last && block.header.first_tick == last->header.first_tick + (Tick)last->header.tick_count;
    block.map_index = file->map_count - 1;
    if (block.header.kind == BLOCK_KEY_TICKS && (follows || !last)) {
        block.key_block = file->tick_block_count;
    } else if (follows && block.map_index == last->map_index) {
        block.key_block = last->key_block;
    } else {
        return false;
    }
    if (block.map_index < 0 || block.header.tick_count == 0) {
        return false;
    }
    file->ticks = memory_reserve(file->ticks, &file->tick_block_capacity,
                                 file->tick_block_count + 1, sizeof block);
    file->ticks[file->tick_block_count++] = block;
    return true;
}

/* False if nothing can follow it. */
static bool index_block(BlockFile *file, IndexedBlock block)
{
    switch (block.header.kind) {
    case BLOCK_MAP:
        file->maps =
            memory_reserve(file->maps, &file->map_capacity, file->map_count + 1, sizeof block);
        file->maps[file->map_count++] = block;
        return true;
    case BLOCK_KEY_TICKS:
    case BLOCK_TICKS:
        return index_ticks(file, block);
    case BLOCK_END:
        file->has_end = true;
        return false;
    default:
        return true;
    }
}

static void index_blocks(BlockFile *file, int64_t file_bytes)
{
    int64_t offset = RECORDING_HEADER_BYTES;
    for (int count = 0; count < BLOCKS_MAX; count++) {
        uint8_t bytes[BLOCK_HEADER_BYTES];
        IndexedBlock block = {.offset = offset + BLOCK_HEADER_BYTES};
        if (read_at(file, offset, bytes, sizeof bytes) < sizeof bytes ||
            !block_header_read(bytes, &block.header)) {
            return;
        }
        offset = block.offset + block.header.packed_bytes;
        if (offset > file_bytes || !index_block(file, block)) {
            return;
        }
    }
}

bool block_file_open(BlockFile *file, const char *path, Error *error)
{
    *file = (BlockFile){0};
    int64_t file_bytes = 0;
    if (!open_regular_file(file, path, &file_bytes, error)) {
        return false;
    }
    uint8_t header[RECORDING_HEADER_BYTES];
    if (!recording_header_check(header, read_at(file, 0, header, sizeof header), error)) {
        block_file_close(file);
        return error_set(error, "%s: %s", path, error->text);
    }
    index_blocks(file, file_bytes);
    return true;
}

void block_file_close(BlockFile *file)
{
    uv_fs_t request;
    uv_fs_close(NULL, &request, file->file, NULL);
    uv_fs_req_cleanup(&request);
    free(file->ticks);
    free(file->maps);
}

uint8_t *block_file_read(const BlockFile *file, const IndexedBlock *block)
{
    const BlockHeader *header = &block->header;
    uint8_t *packed = memory_alloc(header->packed_bytes, 1);
    uint8_t *plain = memory_alloc(header->plain_bytes, 1);
    bool whole =
        read_at(file, block->offset, packed, header->packed_bytes) == header->packed_bytes &&
        block_unpack(header, packed, plain);
    free(packed);
    if (!whole) {
        free(plain);
        return NULL;
    }
    return plain;
}
