#include "protocol/snapshot/frame.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"

void frame_reset(Frame *frame, Tick tick, int width)
{
    frame->tick = tick;
    frame->width = width;
    frame->count = 0;
}

void frame_release(Frame *frame)
{
    free(frame->entries);
    free(frame->fields);
    *frame = (Frame){0};
}

static void copy_entities(Frame *frame, const Frame *from)
{
    frame->count = from->count;
    if (from->count > 0) {
        memcpy(frame->entries, from->entries, (size_t)from->count * sizeof(FrameEntry));
        memcpy(frame->fields, from->fields, (size_t)(from->count * from->width) * sizeof(int32_t));
    }
}

/* A client keeps a score of frames, so they grow by a quarter and not by doubling. */
void frame_reserve(Frame *frame, int count)
{
    if (count <= frame->entry_capacity && count * frame->width <= frame->field_capacity) {
        return;
    }
    Frame grown = {frame->tick, frame->width, .entry_capacity = count + count / 4 + 4};
    grown.field_capacity = grown.entry_capacity * frame->width;
    grown.entries = NEW_ARRAY(FrameEntry, grown.entry_capacity);
    grown.fields = NEW_ARRAY(int32_t, grown.field_capacity);
    copy_entities(&grown, frame);
    frame_release(frame);
    *frame = grown;
}

static void append(Frame *frame, FrameEntry entry, const int32_t *fields)
{
    frame_reserve(frame, frame->count + 1);
    row_copy(&frame->fields[frame->count * frame->width], fields, frame->width);
    frame->entries[frame->count++] = entry;
}

void frame_add(Frame *frame, EntityId id, const int32_t *fields)
{
    append(frame, (FrameEntry){.id = id, .hash = frame_hash_row(id, fields, frame->width)}, fields);
}

void frame_carry(Frame *frame, const Frame *from, int index)
{
    FrameEntry entry = from->entries[index];
    entry.age += (uint32_t)(frame->tick - from->tick);
    append(frame, entry, frame_row(from, index));
}

static void move_entity(Frame *frame, int to, const Frame *from, int index)
{
    frame->entries[to] = from->entries[index];
    row_copy(&frame->fields[to * frame->width], frame_row(from, index), frame->width);
}

bool frame_merge(Frame *frame, const Frame *extra)
{
    int own = frame->count - 1;
    for (int i = 0; i < extra->count; i++) {
        frame_carry(frame, extra, i);
    }
    /* From the back, so that nothing is overwritten before it has moved. */
    for (int next = extra->count - 1; next >= 0;) {
        int own_slot = own >= 0 ? entity_id_slot(frame->entries[own].id) : -1;
        int next_slot = entity_id_slot(extra->entries[next].id);
        int to = own + next + 1;
        if (own_slot == next_slot) {
            return false;
        }
        if (own_slot > next_slot) {
            move_entity(frame, to, frame, own--);
        } else {
            move_entity(frame, to, extra, next--);
        }
    }
    return true;
}

void frame_copy(Frame *frame, const Frame *from)
{
    frame_reset(frame, from->tick, from->width);
    frame_reserve(frame, from->count);
    copy_entities(frame, from);
}

void frame_capture(Frame *frame, const World *world)
{
    frame_reset(frame, world_tick(world), FIELD_COUNT);
    int slot_count = world_slot_count(world);
    for (int slot = 0; slot < slot_count; slot++) {
        EntityState state;
        if (world_capture(world, slot, &state)) {
            frame_add(frame, state.id, state.fields);
        }
    }
}

EntityState frame_state(const Frame *frame, int index)
{
    EntityState state = {.id = frame->entries[index].id};
    memcpy(state.fields, frame_row(frame, index), sizeof state.fields);
    return state;
}

int frame_find(const Frame *frame, EntityId id)
{
    int low = 0;
    int high = frame->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (entity_id_slot(frame->entries[middle].id) < entity_id_slot(id)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < frame->count && frame->entries[low].id == id ? low : -1;
}

uint32_t frame_checksum(const Frame *frame)
{
    uint32_t sum = 0;
    for (int i = 0; i < frame->count; i++) {
        sum += frame->entries[i].hash;
    }
    return sum;
}

static inline uint32_t hash_row(EntityId id, const int32_t *fields, int width)
{
    const uint32_t k = 0x9E3779B1U;
    const uint32_t *words = (const uint32_t *)fields;
    uint32_t hash = id;
    int i = 0;
    /* Four steps of the loop below, without each waiting for the last. */
#pragma GCC unroll 8
    for (; i + 4 <= width; i += 4) {
        hash = hash * (k * k * k * k) +
               (words[i] * (k * k * k) + words[i + 1] * (k * k) + words[i + 2] * k + words[i + 3]);
    }
    for (; i < width; i++) {
        hash = hash * k + words[i];
    }
    /* Without this, errors in two entities could cancel in the sum. */
    hash = (hash ^ hash >> 16) * 0x85EBCA6BU;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35U;
    return hash ^ hash >> 16;
}

uint32_t frame_hash_row(EntityId id, const int32_t *fields, int width)
{
    return width == FIELD_COUNT ? hash_row(id, fields, FIELD_COUNT) : hash_row(id, fields, width);
}
