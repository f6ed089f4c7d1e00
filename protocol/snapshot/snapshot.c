#include "protocol/snapshot/snapshot.h"

#include "protocol/messages/input_packet.h"
#include "protocol/messages/short_tick.h"
#include "protocol/messages/wire.h"
#include "protocol/snapshot/frame.h"

enum {
    AGE_ORDER = 2,
    SLACK_ORDER = 2,
};

void snapshot_head_write(BitWriter *writer, SnapshotHead head)
{
    bits_write(writer, 0, 1);
    bits_write_unsigned(writer, head.base_age, AGE_ORDER);
    if (head.base_age == 0) {
        wire_tick((Wire){.writer = writer}, head.tick);
    } else {
        short_tick_write(writer, head.tick);
    }
    bits_write_signed(writer, head.input_slack, SLACK_ORDER);
}

bool snapshot_head_read(BitReader *reader, Tick near, SnapshotHead *head)
{
    if (bits_read(reader, 1) != 0) {
        return false;
    }
    head->base_age = bits_read_unsigned(reader, AGE_ORDER);
    head->tick = head->base_age == 0 ? wire_tick((Wire){.reader = reader}, 0)
                                     : short_tick_read(reader, near);
    head->input_slack = bits_read_signed(reader, SLACK_ORDER);
    reader->failed |= head->base_age >= SNAPSHOT_BASE_AGE_LIMIT ||
                      head->input_slack < SNAPSHOT_SLACK_MIN ||
                      head->input_slack > INPUT_LEAD_MAX_TICKS;
    return !reader->failed;
}

void snapshot_tail_write(BitWriter *writer, SnapshotTail tail)
{
    bits_write(writer, (uint32_t)tail.checksum << 1 | tail.partial, SNAPSHOT_TAIL_BITS);
}

SnapshotTail snapshot_tail_read(BitReader *reader)
{
    uint32_t bits = bits_read(reader, SNAPSHOT_TAIL_BITS);
    return (SnapshotTail){.partial = (bits & 1) != 0, .checksum = (uint16_t)(bits >> 1)};
}

uint16_t snapshot_checksum(Tick tick, uint32_t entity_hash_sum, const int32_t *own_row,
                           int own_width)
{
    return (uint16_t)(entity_hash_sum + frame_hash_row((uint32_t)tick, own_row, own_width));
}
