/* The entities that the server has lately sent. It holds only what some client was sent, and a
 * thing that has not changed is stored once. */
#pragma once

#include "protocol/snapshot/row_codec.h"
#include "protocol/snapshot/row_store.h"
#include "shared/sim/world.h"

typedef struct SentEntityCache SentEntityCache;

/* An entity as it was on one tick. */
typedef struct {
    EntityId id;
    RowNumber row;
    uint16_t tick; /* The low bits. */
} Version;

/* An entity of the present, as one client may know it. */
typedef struct {
    EntityId id;
    RowNumber row;
    uint32_t hash;
} ChosenEntity;

typedef enum {
    SECRET_LAUNCH = 1 << 0,
    SECRET_NAME = 1 << 1,
    SECRET_BODY = 1 << 2, /* A player's. Whoever is sent it may know their name elsewhere too. */
} Secret;

/* What a slot holds on the present tick. */
typedef struct {
    EntityId id; /* ENTITY_NONE if nothing has been added. */
    RowNumber row;
    uint32_t hash;
    uint8_t kind;
    uint8_t secrets; /* Secret bits. Only what was captured from a world has any. */
    int16_t seat;    /* That it is, or that it names. */
} Occupant;

/* What one client may not know of an entity. All zero is nothing. */
typedef struct {
    bool is_nameless;
    Tick in_view_since; /* A flight that was launched before this starts here instead. */
} Redaction;

SentEntityCache *sent_entity_cache_create(const Schema *schema);
void sent_entity_cache_destroy(SentEntityCache *history);

/* Starts a tick with no entities. It may be the last one again, if the world has changed since. */
void sent_entity_cache_begin(SentEntityCache *history, Tick tick);

/* At most once a tick for each slot. */
void sent_entity_cache_add(SentEntityCache *history, EntityId id, const int32_t *fields);

/* Adds what the world has in these slots, unless it has been added. Only these are redacted. */
void sent_entity_cache_capture(SentEntityCache *history, const World *world, const uint16_t *slots,
                               int count);

Tick sent_entity_cache_tick(const SentEntityCache *history);

/* Counts the beginnings, so it is never 0 for a tick. */
uint64_t sent_entity_cache_serial(const SentEntityCache *history);

/* Whether the present occupant's row predicts itself. */
bool sent_entity_cache_is_at_rest(const SentEntityCache *history, int slot);

/* For entities and for own rows, so that no snapshot works them out again. */
const RowCodec *sent_entity_cache_codec(const SentEntityCache *history);
const RowCodec *sent_entity_cache_own_codec(const SentEntityCache *history);

/* By slot. */
const Occupant *sent_entity_cache_occupants(const SentEntityCache *history);

/* The row of a slot's present occupant, less what is redacted. Clients with equal redactions share
 * one, which lasts as long as the whole row does. */
RowNumber sent_entity_cache_redact(SentEntityCache *history, int slot, Redaction redaction);

/* For a row of the last SNAPSHOT_BASE_AGE_LIMIT ticks. */
const StoredRow *sent_entity_cache_row(const SentEntityCache *history, RowNumber row);
