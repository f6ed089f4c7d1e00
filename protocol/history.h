/* The server's recent frames, and the encoding work that all of its clients share. */
#pragma once

#include "protocol/bits.h"
#include "protocol/frame.h"
#include "protocol/schema.h"

typedef struct History History;

/* An entity as it was in one frame. */
typedef struct {
    uint16_t tick; /* The low bits. */
    uint16_t index;
    EntityId id;
} Version;

/* Borrowed until the next call. */
typedef struct {
    const uint8_t *data;
    size_t bit_count;
} BitRun;

History *history_create(const Schema *schema);
void history_destroy(History *history);

/* Returns the empty frame of a later tick. Fill it, then commit it. */
Frame *history_begin(History *history, Tick tick);
void history_commit(History *history);

/* Begins, captures and commits. */
const Frame *history_capture(History *history, const World *world);

const Schema *history_schema(const History *history);

/* Empty before the first commit. */
const Frame *history_newest(const History *history);

/* The index in the newest frame of whatever holds the slot, or -1. */
int history_index_of_slot(const History *history, int slot);

/* These take a version of the last SNAPSHOT_BASE_AGE_LIMIT ticks. */

uint32_t history_hash(const History *history, Version version);

/* The update from that version to the newest frame's `index`. Each is encoded once a tick, however
 * many clients need it. */
BitRun history_update(History *history, Version version, int index);
