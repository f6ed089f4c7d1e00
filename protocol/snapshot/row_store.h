/* Rows of entity fields, each kept for as long as some client may still hold it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "shared/base/memory.h"
#include "shared/game/units.h"

typedef uint32_t RowNumber;

typedef struct {
    RowNumber next_retired;
    uint32_t retired_tick; /* The low bits. */
    uint32_t hash;
    int32_t fields[];
} StoredRow;

/* All zero but for `width` is empty. It grows a small block at a time, and rows never move. */
typedef struct {
    int width;
    uint8_t **blocks;
    int block_capacity;
    RowNumber count;
    /* The retired, oldest first. */
    RowNumber first_retired;
    RowNumber last_retired;
    int retired_count;
} RowStore;

enum { ROW_STORE_BLOCK_ROWS = 256 };

void row_store_release(RowStore *store);

/* A row to fill. */
RowNumber row_store_take(RowStore *store, Tick now);

/* It stays as it is for SNAPSHOT_BASE_AGE_LIMIT ticks more. */
void row_store_retire(RowStore *store, RowNumber number, Tick now);

static inline size_t row_store_row_bytes(const RowStore *store)
{
    return sizeof(StoredRow) + (size_t)store->width * sizeof(int32_t);
}

static inline StoredRow *row_store_at(const RowStore *store, RowNumber number)
{
    uint8_t *block = store->blocks[number / ROW_STORE_BLOCK_ROWS];
    return (StoredRow *)(block + number % ROW_STORE_BLOCK_ROWS * row_store_row_bytes(store));
}

static inline void row_store_prefetch(const RowStore *store, RowNumber number)
{
    memory_prefetch(row_store_at(store, number), row_store_row_bytes(store));
}
