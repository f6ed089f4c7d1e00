/* One frame as the difference from another. Recordings hold these whole; a snapshot is the same
 * format, put together piece by piece to fit a datagram. */
#pragma once

#include "protocol/bits.h"
#include "protocol/frame.h"
#include "protocol/schema.h"

/* `base` is an earlier frame, or an empty one for a key frame. The tick is not written. */
void frame_delta_write(BitWriter *writer, const Schema *schema, const Frame *base,
                       const Frame *frame);

/* No delta from `base` to `frame` is larger. */
size_t frame_delta_bytes_max(const Frame *base, const Frame *frame);

/* Fills `frame`, which is not `base`. False for malformed bits. */
bool frame_delta_read(BitReader *reader, const Schema *schema, const Frame *base, Tick tick,
                      Frame *frame);

/* The pieces. First comes one of these three for each entity of the base, in order. */

void frame_delta_write_update(BitWriter *writer, const Schema *schema, const int32_t *base,
                              const int32_t *row, uint32_t age, Tick tick);
void frame_delta_write_removal(BitWriter *writer);
void frame_delta_write_deferral(BitWriter *writer);

enum {
    FRAME_DELTA_SKIP_BITS = 3, /* Of a removal or a deferral. */
    FRAME_DELTA_END_BITS = 1,
};

/* Then each entity that is new, in slot order. `previous` is the index of the last, or -1. */
void frame_delta_write_arrival(BitWriter *writer, const Schema *schema, const Frame *frame,
                               int index, int previous);
void frame_delta_write_end(BitWriter *writer);
