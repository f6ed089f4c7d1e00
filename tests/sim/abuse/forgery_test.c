/* A connected peer forges ENet's own commands, to make our server hold memory for messages that it
 * will never finish. ENet's allocations are counted. */
#include <stdlib.h>
#include <string.h>

#include "tests/sim/abuse/siege/stranger.h"

enum {
    COMMANDS_PER_DATAGRAM = 30,
    DATAGRAMS_PER_TICK = 10,
    TICKS = 40,
    GROWTH_BYTES_MAX = 512 * 1024,
};

static size_t held_bytes;

static void *allocate(size_t size)
{
    max_align_t *block = malloc(sizeof *block + size);
    memcpy(block, &size, sizeof size);
    held_bytes += size;
    return block + 1;
}

static void release(void *memory)
{
    if (memory != NULL) {
        max_align_t *block = (max_align_t *)memory - 1;
        size_t size;
        memcpy(&size, block, sizeof size);
        held_bytes -= size;
        free(block);
    }
}

/* Each has no data, and is numbered past one that never comes. */
typedef ENetProtocol Forger(uint16_t number);

static ENetProtocolCommandHeader header_of(uint8_t command, uint16_t sequence)
{
    return (ENetProtocolCommandHeader){command, CHANNEL_RELIABLE, ENET_HOST_TO_NET_16(sequence)};
}

static ENetProtocol forge_reliable(uint16_t number)
{
    return (ENetProtocol){.sendReliable.header =
                              header_of(ENET_PROTOCOL_COMMAND_SEND_RELIABLE, number)};
}

static ENetProtocol forge_sequenced(uint16_t number)
{
    return (ENetProtocol){.sendUnreliable = {header_of(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, 2),
                                             ENET_HOST_TO_NET_16(number), 0}};
}

static ENetProtocol forge_fragment(uint16_t number)
{
    return (ENetProtocol){.sendFragment = {
                              .header = header_of(ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, number),
                              .startSequenceNumber = ENET_HOST_TO_NET_16(number),
                              .fragmentCount = ENET_HOST_TO_NET_32(1 << 16),
                              .totalLength = ENET_HOST_TO_NET_32(1),
                          }};
}

static ENetProtocol forge_unreliable_fragment(uint16_t number)
{
    ENetProtocol command = forge_fragment(number);
    command.header = header_of(ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT, 2);
    return command;
}

static void send_forgeries(const Siege *siege, const ENetPeer *peer, Forger *forge, int first)
{
    uint8_t bytes[STRANGER_HEADER_BYTES + COMMANDS_PER_DATAGRAM * sizeof(ENetProtocol)];
    uint16_t id = ENET_HOST_TO_NET_16(
        (uint16_t)(peer->outgoingPeerID | peer->outgoingSessionID
                                              << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    memcpy(bytes, &id, sizeof id);
    size_t size = STRANGER_HEADER_BYTES;
    for (int i = 0; i < COMMANDS_PER_DATAGRAM; i++) {
        ENetProtocol command = forge((uint16_t)(first + i));
        memcpy(bytes + size, &command, sizeof command);
        size += enet_protocol_command_size(command.header.command);
    }
    stranger_seal(bytes, size, peer->connectID);
    stranger_send(siege, peer->host, bytes, size);
}

static void assert_memory_is_bounded(Forger *forge)
{
    Siege *siege = siege_start(SIEGE_LOOPBACK);
    ENetHost *stranger = stranger_create();
    const ENetPeer *peer = stranger_connect(siege, stranger);
    size_t before = held_bytes;
    for (int tick = 0, number = 2; tick < TICKS; tick++) {
        for (int i = 0; i < DATAGRAMS_PER_TICK; i++, number += COMMANDS_PER_DATAGRAM) {
            send_forgeries(siege, peer, forge, number);
        }
        siege_run(siege, 1);
        assert_in_range(held_bytes, 0, before + GROWTH_BYTES_MAX);
    }
    siege_lift(siege);
    enet_host_destroy(stranger);
}

TEST(empty_reliable_messages_do_not_pile_up)
{
    assert_memory_is_bounded(forge_reliable);
}

TEST(empty_sequenced_messages_do_not_pile_up)
{
    assert_memory_is_bounded(forge_sequenced);
}

TEST(one_byte_in_many_fragments_costs_little)
{
    assert_memory_is_bounded(forge_fragment);
}

TEST(unreliable_fragments_do_not_pile_up)
{
    assert_memory_is_bounded(forge_unreliable_fragment);
}

int main(void)
{
    enet_initialize_with_callbacks(ENET_VERSION, &(ENetCallbacks){allocate, release, NULL});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_reliable_messages_do_not_pile_up),
        cmocka_unit_test(empty_sequenced_messages_do_not_pile_up),
        cmocka_unit_test(one_byte_in_many_fragments_costs_little),
        cmocka_unit_test(unreliable_fragments_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
