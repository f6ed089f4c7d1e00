/* Entities at wire precision, in slot order: all of the world on one tick, or the part of it that
 * a client holds. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "shared/game/entity_state.h"
#include "shared/sim/world.h"

typedef struct {
    EntityId id;
    uint32_t hash; /* Of the id and fields. */
    uint32_t age;  /* How many ticks before the frame's these fields date from, if deferred. */
} FrameEntry;

/* All zero is an empty frame, ready for frame_reset. */
typedef struct {
    Tick tick;
    int width; /* Fields to a row: FIELD_COUNT, for entities. */
    int count;
    FrameEntry *entries;
    int32_t *fields;
    int entry_capacity;
    int field_capacity;
} Frame;

/* Empties it, keeping its memory. */
void frame_reset(Frame *frame, Tick tick, int width);

void frame_release(Frame *frame);

/* Slots must ascend. */
void frame_add(Frame *frame, EntityId id, const int32_t *fields);

/* Makes room for that many entities, for a caller that writes them in place. */
void frame_reserve(Frame *frame, int count);

/* Adds another frame's entity as it stands there, remembering how old that makes it. */
void frame_carry(Frame *frame, const Frame *from, int index);

/* Adds all of another frame of the same tick and width. False if they have a slot in common. */
bool frame_merge(Frame *frame, const Frame *extra);

void frame_copy(Frame *frame, const Frame *from);
void frame_capture(Frame *frame, const World *world);

/* An entity's width is spelt out, so that the usual copy is a few moves and no call. */
static inline void row_copy(int32_t *row, const int32_t *from, int width)
{
    if (width == FIELD_COUNT) {
        memcpy(row, from, FIELD_COUNT * sizeof *row);
    } else {
        memcpy(row, from, (size_t)width * sizeof *row);
    }
}

static inline const int32_t *frame_row(const Frame *frame, int index)
{
    return frame->fields + (size_t)index * (size_t)frame->width;
}

/* For a frame of entities. */
EntityState frame_state(const Frame *frame, int index);

/* The entity's index, or -1. */
int frame_find(const Frame *frame, EntityId id);

/* The same for a caller who asks in slot order, with a cursor that starts at 0. */
static inline int frame_find_from(const Frame *frame, int *cursor, EntityId id)
{
    while (*cursor < frame->count &&
           entity_id_slot(frame->entries[*cursor].id) < entity_id_slot(id)) {
        ++*cursor;
    }
    return *cursor < frame->count && frame->entries[*cursor].id == id ? *cursor : -1;
}

/* The sum of the entries' hashes. */
uint32_t frame_checksum(const Frame *frame);

uint32_t frame_hash_row(EntityId id, const int32_t *fields, int width);
