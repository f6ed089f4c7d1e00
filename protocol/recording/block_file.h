/* A recording on disk, as a list of its whole blocks. Private to this folder. */
#pragma once

#include <uv.h>

#include "protocol/recording/block.h"

typedef struct {
    BlockHeader header;
    int64_t offset; /* Of what follows the header. */
    int map_index;  /* Of the last map before it. */
    int key_block;  /* The index of the last BLOCK_KEY_TICKS, which may be itself. */
} IndexedBlock;

typedef struct {
    uv_file file;
    /* Only BLOCK_KEY_TICKS and BLOCK_TICKS, with no gap in their ticks. */
    IndexedBlock *ticks;
    int tick_block_count;
    int tick_block_capacity;
    IndexedBlock *maps;
    int map_count;
    int map_capacity;
    bool has_end;
} BlockFile;

/* Reads the headers of the blocks, and none of their contents. */
bool block_file_open(BlockFile *file, const char *path, Error *error);
void block_file_close(BlockFile *file);

/* The block's contents, which the caller frees. NULL if they are damaged. */
uint8_t *block_file_read(const BlockFile *file, const IndexedBlock *block);
