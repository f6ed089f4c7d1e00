#include "protocol/snapshot/sent_entity_cache.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/frame.h"
#include "shared/base/memory.h"
#include "shared/sim/fog.h"

enum {
    NO_VARIANT = 0,
    PREFETCH_AHEAD_SLOTS = 6,
};

/* A redacted copy of a slot's row. Each slot has a list of them, and one list holds the unused. */
typedef struct {
    Redaction redaction;
    RowNumber row;
    int next;
} Variant;

typedef struct {
    EntityId row_id; /* Whose its Occupant's row is. The row outlasts the tick, to be used again. */
    bool is_at_rest;

    int first_variant;
} Slot;

struct SentEntityCache {
    RowCodec codec;
    RowCodec own_codec;
    Tick tick;
    uint64_t serial;
    RowStore rows;
    Occupant occupants[ENTITY_SLOTS_MAX + 1];
    Slot slots[ENTITY_SLOTS_MAX + 1];
    uint16_t added[ENTITY_SLOTS_MAX + 1];
    int added_count;

    float gravity;
    Vec2 wind;
    Variant *variants; /* From index 1. */
    int variant_count;
    int variant_capacity;
    int first_unused_variant;
};

SentEntityCache *sent_entity_cache_create(const Schema *schema)
{
    SentEntityCache *history = NEW(SentEntityCache);
    history->codec = row_codec(schema);
    history->own_codec = row_codec(schema_of_own_state());
    history->rows.width = schema->field_count;
    return history;
}

void sent_entity_cache_destroy(SentEntityCache *history)
{
    row_store_release(&history->rows);
    free(history->variants);

    free(history);
}

void sent_entity_cache_begin(SentEntityCache *history, Tick tick)
{
    for (int i = 0; i < history->added_count; i++) {
        history->occupants[history->added[i]].id = ENTITY_NONE;
    }
    history->tick = tick;
    history->added_count = 0;
    history->serial++;
}

static void retire_variants(SentEntityCache *history, Slot *slot)
{
    while (slot->first_variant != NO_VARIANT) {
        const int index = slot->first_variant;
        Variant *variant = &history->variants[index];
        row_store_retire(&history->rows, variant->row, history->tick);
        slot->first_variant = variant->next;
        variant->next = history->first_unused_variant;
        history->first_unused_variant = index;
    }
}

static RowNumber take_row(SentEntityCache *history, EntityId id, const int32_t *fields)
{
    const RowNumber number = row_store_take(&history->rows, history->tick);
    StoredRow *row = row_store_at(&history->rows, number);
    row_copy(row->fields, fields, history->rows.width);
    row->hash = frame_hash_row(id, fields, history->rows.width);
    return number;
}

static void store_row(SentEntityCache *history, EntityId id, const int32_t *fields)
{
    Occupant *occupant = &history->occupants[entity_id_slot(id)];
    Slot *slot = &history->slots[entity_id_slot(id)];
    if (slot->row_id != ENTITY_NONE) {
        row_store_retire(&history->rows, occupant->row, history->tick);
        retire_variants(history, slot);
    }
    occupant->row = take_row(history, id, fields);
    occupant->hash = sent_entity_cache_row(history, occupant->row)->hash;
    occupant->kind = (uint8_t)fields[FIELD_KIND];
    *slot = (Slot){.row_id = id, .is_at_rest = row_is_at_rest(&history->codec, fields)};
}

void sent_entity_cache_add(SentEntityCache *history, EntityId id, const int32_t *fields)
{
    int index = entity_id_slot(id);
    Occupant *occupant = &history->occupants[index];
    Slot *slot = &history->slots[index];
    if (slot->row_id != id || memcmp(sent_entity_cache_row(history, occupant->row)->fields, fields,
                                     (size_t)history->rows.width * sizeof *fields) != 0) {
        store_row(history, id, fields);
    }
    occupant->id = id;
    occupant->secrets = 0;

    history->added[history->added_count++] = (uint16_t)index;
}

static void note_secrets(Occupant *occupant, const EntityState *state)
{
    const EntityKind kind = (EntityKind)state->kind;
    if (kind == KIND_PLAYER) {
        occupant->secrets = SECRET_BODY;
        occupant->seat = (int16_t)(state->owner - 1);
        return;
    }
    occupant->secrets = kind_flies(kind) ? SECRET_LAUNCH : 0;
    const EntityField naming =
        (state->owner | state->subject) != 0 ? fog_naming_field(kind) : FIELD_COUNT;
    if (naming != FIELD_COUNT && state->fields[naming] != 0) {
        occupant->secrets |= SECRET_NAME;
        occupant->seat = (int16_t)(state->fields[naming] - 1);
    }
}

void sent_entity_cache_capture(SentEntityCache *history, const World *world, const uint16_t *slots,
                               int count)
{
    history->gravity = world_tuning(world)->world_gravity;
    history->wind = world_round(world)->wind;
    for (int i = 0; i < count; i++) {
        const int later = slots[min_int(i + PREFETCH_AHEAD_SLOTS, count - 1)];
        if (history->slots[later].row_id != ENTITY_NONE) {
            row_store_prefetch(&history->rows, history->occupants[later].row);
        }
        EntityState state;
        if (history->occupants[slots[i]].id == ENTITY_NONE &&
            world_capture(world, slots[i], &state)) {
            sent_entity_cache_add(history, state.id, state.fields);
            note_secrets(&history->occupants[slots[i]], &state);
        }
    }
}

/* The same flight by its closed form, from that tick on. */
static void relaunch(const SentEntityCache *history, EntityState *state, Tick tick)
{
    const EntityView then = entity_view_from_state(state, tick, 0, history->gravity, history->wind);
    state->x_mm = mm_from_m(then.position.x);
    state->y_mm = mm_from_m(then.position.y);
    state->z_mm = mm_from_m(then.z);
    state->launch_vx_mm_s = mm_from_m(then.velocity.x);
    state->launch_vy_mm_s = mm_from_m(then.velocity.y);
    state->launch_vz_mm_s = mm_from_m(then.vz);
    state->launch_tick = (uint16_t)tick;
}

__attribute__((noinline)) static RowNumber add_variant(SentEntityCache *history, int slot,
                                                       Redaction redaction)
{
    const Occupant *occupant = &history->occupants[slot];
    EntityState state = {.id = occupant->id};
    memcpy(state.fields, sent_entity_cache_row(history, occupant->row)->fields,
           sizeof state.fields);
    if (redaction.is_nameless) {
        state.fields[fog_naming_field((EntityKind)state.kind)] = 0;
    }
    if (redaction.in_view_since != 0) {
        relaunch(history, &state, redaction.in_view_since);
    }
    int index = history->first_unused_variant;
    if (index != NO_VARIANT) {
        history->first_unused_variant = history->variants[index].next;
    } else {
        index = ++history->variant_count;
        history->variants = memory_reserve(history->variants, &history->variant_capacity, index + 1,
                                           sizeof(Variant));
    }
    history->variants[index] = (Variant){redaction, take_row(history, state.id, state.fields),
                                         history->slots[slot].first_variant};
    history->slots[slot].first_variant = index;
    return history->variants[index].row;
}

RowNumber sent_entity_cache_redact(SentEntityCache *history, int slot, Redaction redaction)
{
    const RowNumber whole = history->occupants[slot].row;
    const Tick launch_stamp =
        (Tick)sent_entity_cache_row(history, whole)->fields[FIELD_LAUNCH_TICK];
    if (history->tick - redaction.in_view_since >= (uint16_t)(history->tick - launch_stamp)) {
        redaction.in_view_since = 0;
    }
    if (!redaction.is_nameless && redaction.in_view_since == 0) {
        return whole;
    }
    for (int i = history->slots[slot].first_variant; i != NO_VARIANT;
         i = history->variants[i].next) {
        const Variant *variant = &history->variants[i];
        if (variant->redaction.is_nameless == redaction.is_nameless &&
            variant->redaction.in_view_since == redaction.in_view_since) {
            return variant->row;
        }
    }
    return add_variant(history, slot, redaction);
}

Tick sent_entity_cache_tick(const SentEntityCache *history)
{
    return history->tick;
}

uint64_t sent_entity_cache_serial(const SentEntityCache *history)
{
    return history->serial;
}

bool sent_entity_cache_is_at_rest(const SentEntityCache *history, int slot)
{
    return history->slots[slot].is_at_rest;
}

const RowCodec *sent_entity_cache_codec(const SentEntityCache *history)
{
    return &history->codec;
}

const RowCodec *sent_entity_cache_own_codec(const SentEntityCache *history)
{
    return &history->own_codec;
}

const Occupant *sent_entity_cache_occupants(const SentEntityCache *history)
{
    return history->occupants;
}

const StoredRow *sent_entity_cache_row(const SentEntityCache *history, RowNumber row)
{
    return row_store_at(&history->rows, row);
}
