/* Finds and reads the blocks of a recording's file, past any damage. Private to this folder. */
#pragma once

#include "protocol/recording/block.h"
#include "shared/base/byte_source.h"

typedef struct {
    ByteSource *bytes;
    bool header_damaged;
} BlockSource;

typedef struct {
    BlockHeader header;
    int64_t offset; /* Of what follows the header. */
} StoredBlock;

/* False if it cannot be read, or is not a recording of a version that we know. */
bool block_source_open(BlockSource *source, ByteSource *bytes, Error *error);
void block_source_close(BlockSource *source);

/* The block's contents, which the caller frees. NULL if they are damaged. */
uint8_t *block_source_read(const BlockSource *source, const StoredBlock *block);

typedef struct {
    const BlockSource *source;
    int64_t offset;
    /* What the last step found. */
    StoredBlock block;
    BlockHealth health;
    bool skipped; /* It passed over bytes that are no block. A file that is cut off has none. */
} BlockWalk;

BlockWalk block_walk_start(const BlockSource *source);

/* False after the last block that the file holds in full. */
bool block_walk_next(BlockWalk *walk);
