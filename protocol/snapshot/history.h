/* The entities that the server has lately sent, and the encoding work that its clients share. It
 * holds only what some client was sent, and a thing that has not changed is stored once. */
#pragma once

#include "protocol/snapshot/row_codec.h"
#include "protocol/snapshot/row_store.h"
#include "shared/game/world.h"

typedef struct History History;

/* An entity as it was on one tick. */
typedef struct {
    EntityId id;
    RowNumber row;
    uint16_t tick; /* The low bits. */
} Version;

/* What a slot holds on the present tick. */
typedef struct {
    EntityId id; /* ENTITY_NONE if nothing has been added. */
    RowNumber row;
    uint32_t hash;
    EntityKind kind;
} Occupant;

History *history_create(const Schema *schema);
void history_destroy(History *history);

/* Starts a tick with no entities. It may be the last one again, if the world has changed since. */
void history_begin(History *history, Tick tick);

/* At most once a tick for each slot. */
void history_add(History *history, EntityId id, const int32_t *fields);

/* Adds what the world has in these slots, unless it has been added. */
void history_capture(History *history, const World *world, const uint16_t *slots, int count);

Tick history_tick(const History *history);

/* By slot. */
const Occupant *history_occupants(const History *history);

/* These take rows and versions of the last SNAPSHOT_BASE_AGE_LIMIT ticks. */

const StoredRow *history_row(const History *history, RowNumber row);

/* The update from that version to the present. Each is encoded once a tick, however many clients
 * need it. */
void history_write_update(History *history, Version held, BitWriter *writer);

/* The same for an arrival. `previous` is the last one in this snapshot, or ENTITY_NONE. */
void history_write_arrival(History *history, EntityId id, EntityId previous, BitWriter *writer);
