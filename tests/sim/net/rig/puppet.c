#include "tests/sim/net/rig/puppet.h"

#include <stdlib.h>

#include "shared/base/memory.h"

enum { EXCHANGE_TICKS = 5 };

static void hear(Puppet *puppet, const TransportEvent *event)
{
    if (event->kind == TRANSPORT_CONNECTED) {
        puppet->peer = event->peer;
        puppet->connected = true;
    } else if (event->kind == TRANSPORT_DISCONNECTED) {
        puppet->ended = true;
        puppet->reason = (Refusal)event->reason;
    } else if (event->channel == CHANNEL_RELIABLE) {
        BitReader reader = bit_reader(event->data, event->size);
        for (Message message; message_read(&reader, &message);) {
            puppet->heard[message.kind]++;
            puppet->last[message.kind] = message;
        }
    }
}

void puppet_run(Puppet *puppet, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        transport_flush(puppet->transport, puppet->rig->now_ns);
        rig_run(puppet->rig, 1);
        TransportEvent event;
        while (transport_poll(puppet->transport, puppet->rig->now_ns, &event)) {
            hear(puppet, &event);
        }
    }
}

static Puppet *puppet_on(Rig *rig, Transport *transport)
{
    Puppet *puppet = NEW(Puppet);
    puppet->rig = rig;
    puppet->transport = transport;
    return puppet;
}

Puppet *puppet_connect(Rig *rig)
{
    Puppet *puppet = puppet_on(rig, rig_add_transport(rig, PERFECT_LINK));
    transport_connect(puppet->transport, transport_address(rig->transport), rig->now_ns);
    puppet_run(puppet, EXCHANGE_TICKS);
    assert_true(puppet->connected);
    return puppet;
}

Puppet *puppet_join(Rig *rig)
{
    Puppet *puppet = puppet_connect(rig);
    puppet_send(puppet, puppet_hello());
    puppet_run(puppet, EXCHANGE_TICKS);
    assert_true(puppet->heard[MESSAGE_MAP_PIECE] > 0);
    int serial = puppet->last[MESSAGE_MAP_OFFER].map_offer.serial;
    puppet_send(puppet, (Message){.kind = MESSAGE_READY, .ready_serial = serial});
    puppet_run(puppet, EXCHANGE_TICKS);
    return puppet;
}

Puppet *puppet_accept(Rig *rig)
{
    Puppet *puppet = puppet_on(rig, rig->transport);
    puppet_run(puppet, 2 * EXCHANGE_TICKS);
    assert_int_equal(puppet->heard[MESSAGE_HELLO], 1);
    return puppet;
}

void puppet_destroy(Puppet *puppet)
{
    if (puppet->transport != puppet->rig->transport) {
        transport_destroy(puppet->transport);
    }
    free(puppet);
}

void puppet_send_written(Puppet *puppet, Channel channel, const BitWriter *written)
{
    transport_send(puppet->transport, puppet->peer, channel, written->data,
                   bits_written_bytes(written));
}

void puppet_send(Puppet *puppet, Message message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, &message);
    puppet_send_written(puppet, CHANNEL_RELIABLE, &writer);
}

void puppet_send_inputs(Puppet *puppet, Tick first_tick, int count, Input input)
{
    InputPacket packet = {.first_tick = first_tick, .count = count};
    for (int i = 0; i < count; i++) {
        packet.inputs[i] = input;
    }
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    input_packet_write(&writer, &packet);
    puppet_send_written(puppet, CHANNEL_UNRELIABLE, &writer);
}

Message puppet_hello(void)
{
    return (Message){.kind = MESSAGE_HELLO,
                     .hello = {.oldest_version = PROTOCOL_VERSION_OLDEST,
                               .newest_version = PROTOCOL_VERSION_NEWEST,
                               .name = "Puppet"}};
}

int puppet_seat(const Puppet *puppet)
{
    return puppet->last[MESSAGE_WELCOME].welcome.seat;
}
