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
    client_send_by(client, transport, message, DUE_NOW);
}

void client_send_by(Client *client, Transport *transport, const Message *message, uint64_t due_ns)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter written = bit_writer(bytes, sizeof bytes);
    message_write(&written, message);
    client_send_written(client, transport, &written, due_ns);
}

static void empty_outbox(Client *client, Transport *transport)
{
    transport_send(transport, client->peer, CHANNEL_RELIABLE, client->outbox_bytes,
                   bits_written_bytes(&client->outbox));
    bits_rewind(&client->outbox, 0);
    client->unread_bytes = transport_peer(transport, client->peer).queued_reliable_bytes;
}

void client_send_written(Client *client, Transport *transport, const BitWriter *written,
                         uint64_t due_ns)
{
    if (written->bit_count > bits_left_to_write(&client->outbox)) {
        empty_outbox(client, transport);
    }
    if (client->outbox.bit_count == 0 || due_ns < client->outbox_due_ns) {
        client->outbox_due_ns = due_ns;
    }
    bits_write_bytes(&client->outbox, written->data, bits_written_bytes(written));
}

void client_flush(Client *client, Transport *transport, uint64_t now_ns)
{
    if (client->outbox.bit_count > 0 && client->outbox_due_ns <= now_ns) {
        empty_outbox(client, transport);
    }
}
