/* One packet from a client, read as messages and as inputs. Whatever is accepted must come through
 * being written and read again unchanged. */
#include <string.h>

#include "protocol/messages/input_packet.h"
#include "shared/base/memory.h"
#include "shared/base/require.h"
#include "tests/fuzz/kit/expect.h"
#include "tests/fuzz/target.h"
#include "tests/support/puppet/puppet.h"

enum {
    NOW = 70000 /* Past the wrap of a short tick. */
};

static void expect_stable_message(const Message *message)
{
    Buffer first = {0};
    Buffer second = {0};
    script_put_message(&first, message);
    BitReader reader = bit_reader(script_bytes(&first).data, (size_t)first.length);
    Message again;
    REQUIRE(message_read(&reader, &again));
    script_put_message(&second, &again);
    REQUIRE(first.length == second.length);
    REQUIRE(memcmp(first.bytes, second.bytes, (size_t)first.length) == 0);
    buffer_release(&first);
    buffer_release(&second);
}

static bool read_messages(Bytes packet)
{
    BitReader reader = bit_reader(packet.data, (size_t)packet.size);
    int count = 0;
    for (Message message; message_read(&reader, &message); count++) {
        if (message.kind == MESSAGE_HELLO) {
            expect_clean_text(message.hello.name);
        } else if (message.kind == MESSAGE_SAY) {
            expect_clean_text(message.chat.text);
        }
        if (message.kind <= MESSAGE_VOTE) {
            expect_stable_message(&message);
        }
    }
    return count > 0 && !reader.failed;
}

static bool inputs_equal(Input a, Input b)
{
    return a.move_x == b.move_x && a.move_y == b.move_y && a.aim == b.aim &&
           a.buttons == b.buttons && a.force == b.force && a.elevation == b.elevation &&
           a.rewind == b.rewind;
}

static Bytes write_inputs(const InputPacket *packet, uint8_t bytes[INPUT_PACKET_BYTES_MAX])
{
    BitWriter writer = bit_writer(bytes, INPUT_PACKET_BYTES_MAX);
    input_packet_write(&writer, packet);
    REQUIRE(!writer.failed);
    return (Bytes){bytes, (int)bits_written_bytes(&writer)};
}

static bool read_inputs(Bytes bytes, InputPacket *packet)
{
    BitReader reader = bit_reader(bytes.data, (size_t)bytes.size);
    return input_packet_read(&reader, NOW, packet) == INPUT_PACKET_READ;
}

static void expect_stable_inputs(const InputPacket *packet)
{
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    InputPacket again;
    REQUIRE(read_inputs(write_inputs(packet, bytes), &again));
    REQUIRE(again.count == packet->count && again.snapshot_tick == packet->snapshot_tick);
    for (int i = 0; i < packet->count; i++) {
        REQUIRE(inputs_equal(again.inputs[i], packet->inputs[i]));
    }
}

bool target_run(Bytes input)
{
    InputPacket packet;
    bool are_inputs = read_inputs(input, &packet);
    if (are_inputs) {
        expect_stable_inputs(&packet);
    }
    return read_messages(input) || are_inputs;
}

void target_make_seeds(SeedSink *sink)
{
    const Message messages[] = {
        {.kind = MESSAGE_HELLO, .hello = puppet_hello("Zoë")},
        {.kind = MESSAGE_READY, .ready_serial = 1},
        {.kind = MESSAGE_SAY, .chat.text = "左 left"},
        {.kind = MESSAGE_PING, .ping = {3, 4}},
        {.kind = MESSAGE_SWITCH_TEAM},
        {.kind = MESSAGE_VOTE, .vote = 2},
    };
    Buffer seed = {0};
    for (int i = 0; i < COUNT_OF(messages); i++) {
        script_put_message(&seed, &messages[i]);
        sink(script_bytes(&seed));
    }
    buffer_release(&seed);

    InputPacket packet = {
        .has_snapshot = true, .snapshot_tick = NOW - 2, .first_tick = NOW + 1, .count = 3};
    packet.inputs[1] = (Input){.move_x = 127, .aim = 900, .buttons = BUTTON_SNEAK, .rewind = 40};
    packet.inputs[2] = (Input){.buttons = BUTTON_WEAPON(WEAPON_DECOY), .force = 500};
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    sink(write_inputs(&packet, bytes));
}
