/* What the writer and the reader of a snapshot agree on.
 *
 * In order, with the codes of docs/protocol.md:
 *
 *   1 bit    0. A reader ignores a packet that starts with 1
 *   u(2)     the base's age in ticks, or 0 for a full snapshot, which has no base
 *   tick     a wire_tick if it is full, or else a short tick
 *   s(2)     the input slack; SNAPSHOT_SLACK_MIN means that no input came lately
 *   row      the player's own, against the base's or against nothing
 *   delta    the entities, as in frame_delta.h
 *   1 bit    partial
 *   16 bits  the checksum
 *   events   while a bit is 1: u(6) of a length in bits, then an event of that length */
#pragma once

#include "protocol/messages/bits.h"
#include "shared/game/units.h"

enum {
    /* A snapshot is coded against one that is fewer than this many ticks older. */
    SNAPSHOT_BASE_AGE_LIMIT = 128,
    /* A client is never given more entities, so that listing their fates always fits. */
    SNAPSHOT_ENTITIES_MAX = 768,
    SNAPSHOT_EVENTS_MAX = 128,
    SNAPSHOT_BYTES_MIN = 512, /* The least room that a writer must be given. */
    SNAPSHOT_TAIL_BITS = 17,
    SNAPSHOT_SLACK_MIN = -63,
};

typedef struct {
    Tick tick;
    uint32_t base_age; /* Zero for a full snapshot. */
    int input_slack;   /* From this tick to the newest input that the server has been sent. */
} SnapshotHead;

typedef struct {
    bool partial; /* Something was deferred. */
    uint16_t checksum;
} SnapshotTail;

void snapshot_head_write(BitWriter *writer, SnapshotHead head);

/* `near` is any recent tick. False for another kind of packet, or a malformed one. */
bool snapshot_head_read(BitReader *reader, Tick near, SnapshotHead *head);

void snapshot_tail_write(BitWriter *writer, SnapshotTail tail);
SnapshotTail snapshot_tail_read(BitReader *reader);

/* Of the state that the client should now hold, and never of the bits that carried it. */
uint16_t snapshot_checksum(Tick tick, uint32_t entity_hash_sum, const int32_t *own_row,
                           int own_width);
