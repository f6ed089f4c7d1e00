/* Encodes each entity's delta once a tick, however many clients share its baseline. It only reads
 * the SentEntityCache, so each thread may have one. */
#pragma once

#include "protocol/snapshot/sent_entity_cache.h"

typedef struct DeltaCache DeltaCache;

/* It borrows the history. */
DeltaCache *delta_cache_create(const SentEntityCache *history);
void delta_cache_destroy(DeltaCache *deltas);

const SentEntityCache *delta_cache_history(const DeltaCache *deltas);

/* The update from a version of the last SNAPSHOT_BASE_AGE_LIMIT ticks to a row of the present. */
void delta_cache_write_update(DeltaCache *deltas, Version held, RowNumber row, BitWriter *writer);

/* `previous` is the last arrival in this snapshot, or all zero. */
void delta_cache_write_arrival(DeltaCache *deltas, Version arrival, Version previous,
                               BitWriter *writer);
