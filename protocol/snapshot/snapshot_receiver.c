#include "protocol/snapshot/snapshot_receiver.h"

#include <stdlib.h>

#include "protocol/messages/event_codec.h"
#include "protocol/messages/recycling_queue.h"
#include "protocol/snapshot/frame_delta.h"
#include "protocol/snapshot/own_row.h"
#include "protocol/snapshot/row_codec.h"
#include "shared/base/memory.h"

/* Enough that jitter and a few lost packets allocate nothing. */
enum { SPARE_FRAMES = 4 };

typedef struct {
    Frame frame;
    int32_t own_row[OWN_FIELD_COUNT];
} Held;

struct SnapshotReceiver {
    Tick next_tick; /* The oldest that would be news. */
    /* Oldest first: all that the server may still code against. Those past `count` are spare, and
     * are made when first needed. */
    Held *held[SNAPSHOT_BASE_AGE_LIMIT + 1];
    int count;
    RowCodec codec;
    RowCodec own_codec;
};

SnapshotReceiver *snapshot_receiver_create(void)
{
    SnapshotReceiver *receiver = NEW(SnapshotReceiver);
    receiver->codec = row_codec(schema_of_entities());
    receiver->own_codec = row_codec(schema_of_own_state());
    return receiver;
}

static void release_from(SnapshotReceiver *receiver, int first)
{
    for (int i = first; i < COUNT_OF(receiver->held) && receiver->held[i] != NULL; i++) {
        frame_release(&receiver->held[i]->frame);
        free(receiver->held[i]);
        receiver->held[i] = NULL;
    }
}

void snapshot_receiver_destroy(SnapshotReceiver *receiver)
{
    release_from(receiver, 0);
    free(receiver);
}

void snapshot_receiver_restart(SnapshotReceiver *receiver, Tick first_tick)
{
    receiver->next_tick = first_tick;
    receiver->count = 0;
}

bool snapshot_receiver_newest(const SnapshotReceiver *receiver, Tick *tick)
{
    *tick = receiver->count > 0 ? receiver->next_tick - 1 : receiver->next_tick;
    return receiver->count > 0;
}

static const Held *find_held(const SnapshotReceiver *receiver, Tick tick)
{
    for (int i = 0; i < receiver->count; i++) {
        if (receiver->held[i]->frame.tick == tick) {
            return receiver->held[i];
        }
    }
    return NULL;
}

/* The server's base only ever moves forward, so nothing older is needed again. */
static void drop_older_than(SnapshotReceiver *receiver, Tick tick, uint32_t age)
{
    while (tick - receiver->held[0]->frame.tick > age) {
        recycle_first(receiver->held, &receiver->count, sizeof(Held *));
    }
    release_from(receiver, receiver->count + SPARE_FRAMES);
}

static bool decode(const SnapshotReceiver *receiver, BitReader *reader, SnapshotHead head,
                   const Held *base, Held *held, Snapshot *snapshot)
{
    static const Frame NOTHING;
    RowBase own_base = {base != NULL ? base->own_row : NULL, head.base_age, head.tick};
    row_read(reader, &receiver->own_codec, own_base, held->own_row);
    if (!frame_delta_read(reader, &receiver->codec, base != NULL ? &base->frame : &NOTHING,
                          head.tick, &held->frame)) {
        return false;
    }
    SnapshotTail tail = snapshot_tail_read(reader);
    snapshot->frame = &held->frame;
    snapshot->partial = tail.partial;
    snapshot->input_slack = head.input_slack;
    snapshot->own = own_row_unpack(held->own_row, &held->frame);
    snapshot->event_count =
        event_list_read(reader, head.tick, snapshot->events, COUNT_OF(snapshot->events));
    return !reader->failed && held->frame.count <= SNAPSHOT_ENTITIES_MAX &&
           tail.checksum == snapshot_checksum(head.tick, frame_checksum(&held->frame),
                                              held->own_row, OWN_FIELD_COUNT);
}

SnapshotResult snapshot_receive(SnapshotReceiver *receiver, const uint8_t *data, size_t size,
                                Snapshot *snapshot)
{
    BitReader reader = bit_reader(data, size);
    SnapshotHead head;
    if (!snapshot_head_read(&reader, receiver->next_tick, &head) ||
        head.tick < receiver->next_tick) {
        return SNAPSHOT_IGNORED;
    }
    bool full = head.base_age == 0;
    const Held *base = full ? NULL : find_held(receiver, head.tick - head.base_age);
    if (!full && base == NULL) {
        return SNAPSHOT_IGNORED;
    }
    Held **spare = &receiver->held[receiver->count];
    if (*spare == NULL) {
        *spare = NEW(Held);
    }
    if (!decode(receiver, &reader, head, base, *spare, snapshot)) {
        receiver->count = 0;
        return SNAPSHOT_MISMATCHED;
    }
    receiver->count++;
    receiver->next_tick = head.tick + 1;
    drop_older_than(receiver, head.tick, full ? SNAPSHOT_BASE_AGE_LIMIT - 1 : head.base_age);
    return SNAPSHOT_ACCEPTED;
}
