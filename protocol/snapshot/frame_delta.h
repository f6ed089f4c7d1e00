/* One frame as the difference from another. Recordings hold these whole; a snapshot is the same
 * format, put together piece by piece to fit a datagram.
 *
 * Each entity of the base has a fate, in slot order: 0 as predicted, 10 and its misses, 110 removed
 * or 111 deferred. A deferred one stays as it is, and its age for prediction still counts from the
 * tick that its fields date from.
 *
 * Arrivals follow, while a bit is 1: u(4) of the slots skipped since the last arrival or the start,
 * u(3) of its generation, a bit for a twin, and a row. A twin's row is against the arrival before
 * it, with an age of 0, and any other's against nothing. An id is generation * 65536 + slot. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "protocol/snapshot/row_codec.h"

/* `base` is an earlier frame, or an empty one for a key frame. The tick is not written. */
void frame_delta_write(BitWriter *writer, const Schema *schema, const Frame *base,
                       const Frame *frame);

/* No delta from `base` to `frame` is larger. */
size_t frame_delta_bytes_max(const Frame *base, const Frame *frame);

/* Fills `frame`, which is not `base`. False for malformed bits. */
bool frame_delta_read(BitReader *reader, const RowCodec *codec, const Frame *base, Tick tick,
                      Frame *frame);

/* The pieces. First comes one of these three for each entity of the base, in order. */

void frame_delta_write_update(BitWriter *writer, const RowCodec *codec, RowBase base,
                              const int32_t *row);
void frame_delta_write_removal(BitWriter *writer);
void frame_delta_write_deferral(BitWriter *writer);

enum {
    FRAME_DELTA_AS_PREDICTED_BITS = 1, /* An update with no miss is this many zeros. */
    FRAME_DELTA_SKIP_BITS = 3,         /* Of a removal or a deferral. */
    FRAME_DELTA_END_BITS = 1,
};

/* Then each entity that is new, in slot order: its id, then its row. Each is coded against the
 * arrival before it, for which the first has ENTITY_NONE and a row of NULL. */
void frame_delta_write_arrival_id(BitWriter *writer, EntityId id, EntityId previous);
void frame_delta_write_arrival_row(BitWriter *writer, const RowCodec *codec, RowBase previous,
                                   const int32_t *row);
void frame_delta_write_end(BitWriter *writer);
