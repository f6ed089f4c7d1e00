#include "tests/support/puppet/puppet.h"

#include "shared/base/text.h"

Hello puppet_hello(const char *name)
{
    Hello hello = {0};
    text_copy(hello.name, sizeof hello.name, name);
    return hello;
}

void puppet_connect(Puppet *puppet, Address server, uint64_t now_ns)
{
    puppet->peer = transport_connect(puppet->transport, server, now_ns);
}

static void take_message(Puppet *puppet, const Message *message)
{
    puppet->heard[message->kind]++;
    bool joins = puppet->manners == PUPPET_JOINS;
    if (message->kind == MESSAGE_WELCOME) {
        puppet->welcome = message->welcome;
    } else if (message->kind == MESSAGE_MAP_OFFER) {
        puppet->offer = message->map_offer;
        puppet->map_bytes = 0;
    } else if (message->kind == MESSAGE_MAP_PIECE) {
        puppet->map_bytes += message->bytes.size;
        if (joins && puppet->map_bytes == puppet->offer.size) {
            Message ready = {.kind = MESSAGE_READY, .ready_serial = puppet->offer.serial};
            puppet_send(puppet, &ready);
        }
    }
}

static void take_packet(Puppet *puppet, const TransportEvent *event)
{
    if (puppet->tap != NULL) {
        puppet->tap(puppet->tap_context, event->channel, event->data, event->size);
    }
    if (event->channel == CHANNEL_UNRELIABLE) {
        puppet->snapshots++;
        return;
    }
    BitReader reader = bit_reader(event->data, event->size);
    for (Message message; message_read(&reader, &message);) {
        take_message(puppet, &message);
    }
}

static bool is_keyed(const Puppet *puppet)
{
    return puppet->handshake.step == HANDSHAKE_DONE;
}

static void send_step(Puppet *puppet, HandshakeMessage step)
{
    transport_send(puppet->transport, puppet->peer, CHANNEL_RELIABLE, step.bytes, step.size);
    puppet->connected = is_keyed(puppet);
    if (puppet->connected && puppet->manners != PUPPET_STAYS_MUTE) {
        puppet_send_hello(puppet);
    }
}

static void take_record(Puppet *puppet, TransportEvent event)
{
    static uint8_t plain[TRANSPORT_RELIABLE_BYTES_MAX];
    event.size =
        record_open(&puppet->handshake.records, event.channel, event.data, event.size, plain);
    event.data = plain;
    if (event.size > 0) {
        take_packet(puppet, &event);
    }
}

static void take_change(Puppet *puppet, const TransportEvent *event)
{
    puppet->peer = event->peer;
    puppet->connected = event->kind == TRANSPORT_CONNECTED;
    puppet->dismissed = !puppet->connected;
    puppet->dismissal = event->reason & UINT8_MAX;
    if (puppet->connected && puppet->manners != PUPPET_HAS_NO_KEYS) {
        const ConnectionRole role = puppet->transport->options.listen ? ROLE_SERVER : ROLE_CLIENT;
        send_step(puppet, handshake_begin(&puppet->handshake, role,
                                          puppet->password != NULL ? puppet->password : ""));
    }
}

void puppet_update(Puppet *puppet, uint64_t now_ns)
{
    for (TransportEvent event; transport_poll(puppet->transport, now_ns, &event);) {
        if (event.kind != TRANSPORT_RECEIVED) {
            take_change(puppet, &event);
        } else if (is_keyed(puppet)) {
            take_record(puppet, event);
        } else if (event.channel == CHANNEL_RELIABLE && puppet->manners != PUPPET_HAS_NO_KEYS) {
            send_step(puppet, handshake_take(&puppet->handshake, event.data, event.size));
        }
    }
    transport_flush(puppet->transport, now_ns);
}

void puppet_disconnect(const Puppet *puppet, Refusal reason)
{
    transport_disconnect(puppet->transport, puppet->peer,
                         is_keyed(puppet)
                             ? record_seal_reason(&puppet->handshake.records, (uint8_t)reason)
                             : reason);
}

void puppet_send(Puppet *puppet, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    message_write(&writer, message);
    puppet_send_written(puppet, CHANNEL_RELIABLE, &writer);
}

void puppet_send_hello(Puppet *puppet)
{
    puppet_send(puppet, &(Message){.kind = MESSAGE_HELLO, .hello = puppet->hello});
}

void puppet_send_inputs(Puppet *puppet, const InputPacket *packet)
{
    uint8_t bytes[INPUT_PACKET_BYTES_MAX];
    BitWriter writer = bit_writer(bytes, sizeof bytes);
    input_packet_write(&writer, packet);
    puppet_send_written(puppet, CHANNEL_UNRELIABLE, &writer);
}

void puppet_send_written(Puppet *puppet, Channel channel, const BitWriter *written)
{
    puppet_send_bytes(puppet, channel, written->data, bits_written_bytes(written));
}

void puppet_send_bytes(Puppet *puppet, Channel channel, const void *data, size_t size)
{
    static uint8_t record[TRANSPORT_RELIABLE_BYTES_MAX];
    if (is_keyed(puppet) && size > 0) {
        const size_t room = sizeof record - record_overhead(channel);
        size = record_seal(&puppet->handshake.records, channel, data, size < room ? size : room,
                           record);
        data = record;
    }
    transport_send(puppet->transport, puppet->peer, channel, data, size);
}
