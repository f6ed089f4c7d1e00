#include "protocol/messages/input_packet.h"

#include "protocol/messages/short_tick.h"
#include "protocol/messages/wire.h"

/* One bit says that a member is as in the input before. */
static int code_member(Wire wire, int value, int before, int order)
{
    if (!wire_bool(wire, value != before)) {
        return before;
    }
    return (int)((uint32_t)before + (uint32_t)wire_signed(wire, value - before, order));
}

static Input code_input(Wire wire, Input input, Input before)
{
    input.move_x = (int8_t)code_member(wire, input.move_x, before.move_x, 6);
    input.move_y = (int8_t)code_member(wire, input.move_y, before.move_y, 6);
    input.aim = (uint16_t)code_member(wire, input.aim, before.aim, 8);
    input.buttons = (uint16_t)code_member(wire, input.buttons, before.buttons, 3);
    input.force = (uint16_t)code_member(wire, input.force, before.force, 7);
    input.elevation = (uint8_t)code_member(wire, input.elevation, before.elevation, 7);
    input.rewind = (uint16_t)code_member(wire, input.rewind, before.rewind, 5);
    return input;
}

static Tick code_tick(Wire wire, Tick tick, Tick near)
{
    if (wire.reader != NULL) {
        return short_tick_read(wire.reader, near);
    }
    short_tick_write(wire.writer, tick);
    return tick;
}

static void code_packet(Wire wire, InputPacket *packet, Tick near)
{
    packet->has_snapshot = wire_bool(wire, packet->has_snapshot);
    packet->snapshot_tick = code_tick(wire, packet->snapshot_tick, near);
    packet->count = wire_int(wire, packet->count, 0, INPUT_PACKET_INPUTS_MAX);
    if (packet->count > 0) {
        packet->first_tick = code_tick(wire, packet->first_tick, near);
    }
    for (int i = 0; i < packet->count; i++) {
        Input before = i > 0 ? packet->inputs[i - 1] : (Input){0};
        packet->inputs[i] = code_input(wire, packet->inputs[i], before);
    }
}

void input_packet_write(BitWriter *writer, const InputPacket *packet)
{
    InputPacket copy = *packet;
    bits_write(writer, 0, 1);
    code_packet((Wire){.writer = writer}, &copy, 0);
}

InputPacketResult input_packet_read(BitReader *reader, Tick now, InputPacket *packet)
{
    *packet = (InputPacket){0};
    if (bits_read(reader, 1) != 0) {
        return INPUT_PACKET_UNKNOWN;
    }
    code_packet((Wire){.reader = reader}, packet, now);
    return reader->failed ? INPUT_PACKET_MALFORMED : INPUT_PACKET_READ;
}
