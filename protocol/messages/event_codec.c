#include "protocol/messages/event_codec.h"

enum {
    EVENT_BYTES_MAX = 64,
    LENGTH_ORDER = 6,
    KIND_ORDER = 3,
    POSITION_ORDER = 13,
    AMOUNT_ORDER = 8,
    SLOT_ORDER = 5,
    GENERATION_ORDER = 3,
};

static Party code_party(Wire wire, Party party)
{
    bool known = party.id != ENTITY_NONE || party.kind != KIND_NONE || party.seat != SEAT_NONE;
    if (!wire_bool(wire, known)) {
        return PARTY_NOBODY;
    }
    uint32_t slot = wire_unsigned(wire, party.id & 0xFFFFU, SLOT_ORDER);
    uint32_t generation = wire_unsigned(wire, party.id >> 16, GENERATION_ORDER);
    party.id = generation << 16 | (slot & 0xFFFFU);
    party.kind = (EntityKind)wire_choice(wire, (int)party.kind, KIND_COUNT);
    party.seat = wire_int(wire, party.seat, SEAT_NONE, SEATS_MAX - 1);
    return party;
}

void event_code(Wire wire, Event *event)
{
    uint32_t kind = wire_unsigned(wire, event->kind, KIND_ORDER);
    event->kind = kind < EVENT_KIND_COUNT ? (EventKind)kind : EVENT_KIND_COUNT;
    event->placed = wire_bool(wire, event->placed);
    if (event->placed) {
        event->position.x = wire_fixed(wire, event->position.x, 100, POSITION_ORDER);
        event->position.y = wire_fixed(wire, event->position.y, 100, POSITION_ORDER);
    }
    event->actor = code_party(wire, event->actor);
    event->subject = code_party(wire, event->subject);
    event->weapon = (WeaponId)(wire_choice(wire, event->weapon + 1, WEAPON_COUNT + 1) - 1);
    event->amount = wire_fixed(wire, event->amount, 10, AMOUNT_ORDER);
}

static void write_listed(BitWriter *writer, Event event)
{
    uint8_t bytes[EVENT_BYTES_MAX];
    BitWriter body = bit_writer(bytes, sizeof bytes);
    event_code((Wire){.writer = &body}, &event);
    bits_write(writer, 1, 1);
    bits_write_unsigned(writer, (uint32_t)body.bit_count, LENGTH_ORDER);
    bits_write_run(writer, bytes, body.bit_count);
}

int event_list_write(BitWriter *writer, const Event *events, int count)
{
    int written = 0;
    for (; written < count && !writer->failed; written++) {
        size_t start = writer->bit_count;
        write_listed(writer, events[written]);
        if (writer->failed || bits_left_to_write(writer) < EVENT_LIST_END_BITS) {
            bits_rewind(writer, start);
            break;
        }
    }
    bits_write(writer, 0, EVENT_LIST_END_BITS);
    return written;
}

int event_list_read(BitReader *reader, Tick tick, Event *events, int capacity)
{
    int count = 0;
    while (bits_read(reader, 1) != 0) {
        size_t length = bits_read_unsigned(reader, LENGTH_ORDER);
        size_t end = reader->bit_position + length;
        reader->failed |= length > bits_left_to_read(reader);
        Event event = {.tick = tick};
        event_code((Wire){.reader = reader}, &event);
        if (reader->failed || reader->bit_position > end) {
            reader->failed = true;
            break;
        }
        reader->bit_position = end;
        if (event.kind < EVENT_KIND_COUNT && count < capacity) {
            events[count++] = event;
        }
    }
    return count;
}
