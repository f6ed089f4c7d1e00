#include "protocol/snapshot/row_store.h"

#include <stdlib.h>

#include "protocol/snapshot/snapshot.h"
#include "shared/base/memory.h"

void row_store_release(RowStore *store)
{
    for (int i = 0; i < store->block_capacity; i++) {
        free(store->blocks[i]);
    }
    free(store->blocks);
}

RowNumber row_store_take(RowStore *store, Tick now)
{
    if (store->retired_count > 0) {
        RowNumber oldest = store->first_retired;
        const StoredRow *row = row_store_at(store, oldest);
        if ((uint32_t)now - row->retired_tick >= SNAPSHOT_BASE_AGE_LIMIT) {
            store->first_retired = row->next_retired;
            store->retired_count--;
            row_store_prefetch(store, row->next_retired); /* It was last touched seconds ago. */
            return oldest;
        }
    }
    if (store->count % ROW_STORE_BLOCK_ROWS == 0) {
        int block = (int)(store->count / ROW_STORE_BLOCK_ROWS);
        store->blocks =
            memory_reserve(store->blocks, &store->block_capacity, block + 1, sizeof(uint8_t *));
        store->blocks[block] = memory_alloc(ROW_STORE_BLOCK_ROWS, row_store_row_bytes(store));
    }
    return store->count++;
}

void row_store_retire(RowStore *store, RowNumber number, Tick now)
{
    row_store_at(store, number)->retired_tick = (uint32_t)now;
    if (store->retired_count++ > 0) {
        row_store_at(store, store->last_retired)->next_retired = number;
    } else {
        store->first_retired = number;
    }
    store->last_retired = number;
}
