#include "server/match/client.h"

#include <stdlib.h>

#include "shared/base/memory.h"

Client *client_create(PeerId peer, Address address, uint64_t now_ns)
{
    Client *client = NEW(Client);
    client->peer = peer;
    client->address = address;
    client->seat = SEAT_NONE;
    client->vote = VOTE_NONE;
    client->heard_ns = now_ns;
    client->outbox = bit_writer(client->outbox_bytes, sizeof client->outbox_bytes);
    client_enter(client, CLIENT_GREETING, now_ns);
    return client;
}

void client_destroy(Client *client)
{
    snapshot_sender_release(&client->snapshots);
    free(client);
}

void client_enter(Client *client, ClientPhase phase, uint64_t now_ns)
{
    client->phase = phase;
    client->phase_since_ns = now_ns;
}

void client_send(Client *client, Transport *transport, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter written = bit_writer(bytes, sizeof bytes);
    message_write(&written, message);
    client_send_written(client, transport, &written);
}

void client_send_written(Client *client, Transport *transport, const BitWriter *written)
{
    if (written->bit_count > bits_left_to_write(&client->outbox)) {
        client_flush(client, transport);
    }
    bits_write_bytes(&client->outbox, written->data, bits_written_bytes(written));
}

void client_flush(Client *client, Transport *transport)
{
    if (client->outbox.bit_count > 0) {
        transport_send(transport, client->peer, CHANNEL_RELIABLE, client->outbox_bytes,
                       bits_written_bytes(&client->outbox));
        bits_rewind(&client->outbox, 0);
        client->unread_bytes = transport_peer(transport, client->peer).queued_reliable_bytes;
    }
}
