#include "tests/support/puppet/puppet.h"

#include "shared/base/text.h"

Hello puppet_hello(const char *name)
{
    Hello hello = {.version = PROTOCOL_VERSION};
    text_copy(hello.name, sizeof hello.name, name);
    return hello;
}

void puppet_connect(Puppet *puppet, Address server, uint64_t now_ns)
{
    puppet->peer = transport_connect(puppet->transport, server, now_ns);
}

static void answer_challenge(Puppet *puppet, const Challenge *challenge)
{
    PasswordKey key = password_derive(puppet->password, challenge->salt);
    Proof proof = password_prove(&key, challenge);
    puppet_send(puppet, &(Message){.kind = MESSAGE_PROOF, .proof = proof});
}

static void take_message(Puppet *puppet, const Message *message)
{
    puppet->heard[message->kind]++;
    bool joins = puppet->manners == PUPPET_JOINS;
    if (message->kind == MESSAGE_CHALLENGE && joins && puppet->password != NULL) {
        answer_challenge(puppet, &message->challenge);
    } else if (message->kind == MESSAGE_WELCOME) {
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

void puppet_update(Puppet *puppet, uint64_t now_ns)
{
    for (TransportEvent event; transport_poll(puppet->transport, now_ns, &event);) {
        if (event.kind == TRANSPORT_RECEIVED) {
            take_packet(puppet, &event);
            continue;
        }
        puppet->peer = event.peer;
        puppet->connected = event.kind == TRANSPORT_CONNECTED;
        puppet->dismissed = !puppet->connected;
        puppet->dismissal = event.reason;
        if (puppet->connected && puppet->manners != PUPPET_STAYS_MUTE) {
            puppet_send_hello(puppet);
        }
    }
    transport_flush(puppet->transport, now_ns);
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
    transport_send(puppet->transport, puppet->peer, channel, data, size);
}
