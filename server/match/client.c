#include "server/match/client.h"

#include <stdlib.h>

#include "shared/base/memory.h"
#include "shared/base/require.h"

void client_enter(Client *client, ClientPhase phase, uint64_t now_ns)
{
    client->phase = phase;
    client->phase_since_ns = now_ns;
}

PeerInfo client_link(const Client *client)
{
    return transport_peer(client->transport, client->peer);
}

void client_send(Client *client, const Message *message)
{
    uint8_t bytes[MESSAGE_BYTES_MAX];
    BitWriter written = bit_writer(bytes, sizeof bytes);
    message_write(&written, message);
    client_send_written(client, &written, DUE_NOW);
}

static void empty_outbox(Client *client)
{
    transport_send(client->transport, client->peer, CHANNEL_RELIABLE, client->outbox_bytes,
                   bits_written_bytes(&client->outbox));
    bits_rewind(&client->outbox, 0);
    client->unread_bytes = client_link(client).queued_reliable_bytes;
}

void client_send_written(Client *client, const BitWriter *written, uint64_t due_ns)
{
    if (written->bit_count > bits_left_to_write(&client->outbox)) {
        empty_outbox(client);
    }
    if (client->outbox.bit_count == 0 || due_ns < client->outbox_due_ns) {
        client->outbox_due_ns = due_ns;
    }
    bits_write_bytes(&client->outbox, written->data, bits_written_bytes(written));
}

void client_table_add_transport(ClientTable *table, Transport *transport)
{
    REQUIRE(table->transport_count < MATCH_TRANSPORTS_MAX);
    const int first = table->slot_count;
    table->transports[table->transport_count] = transport;
    table->first_index[table->transport_count++] = first;
    table->slots = memory_reserve(table->slots, &table->slot_count,
                                  first + transport_peer_limit(transport), sizeof(Client *));
}

void client_table_release(ClientTable *table)
{
    FOR_EACH_CLIENT (client, table) {
        client_table_remove(table, client);
    }
    for (int i = 0; i < table->transport_count; i++) {
        transport_destroy(table->transports[i]);
    }
    free(table->slots);
}

static void add_client(ClientTable *table, int index, Transport *transport, PeerId peer,
                       uint64_t now_ns)
{
    Client *client = NEW(Client);
    client->index = index;
    client->transport = transport;
    client->peer = peer;
    client->address = client_link(client).address;
    client->seat = SEAT_NONE;
    client->heard_ns = now_ns;
    client->outbox = bit_writer(client->outbox_bytes, sizeof client->outbox_bytes);
    client_enter(client, CLIENT_GREETING, now_ns);
    table->slots[index] = client;
    table->end = max_int(table->end, index + 1);
}

Client *client_table_poll(ClientTable *table, uint64_t now_ns, TransportEvent *event)
{
    for (; table->polled < table->transport_count; table->polled++) {
        const int turn = (table->first_polled + table->polled) % table->transport_count;
        Transport *transport = table->transports[turn];
        while (transport_poll(transport, now_ns, event)) {
            const int index = table->first_index[turn] + event->peer;
            if (event->kind == TRANSPORT_CONNECTED) {
                add_client(table, index, transport, event->peer, now_ns);
            }
            if (table->slots[index] != NULL) {
                return table->slots[index];
            }
        }
    }
    table->polled = 0;
    table->first_polled = (table->first_polled + 1) % table->transport_count;
    return NULL;
}

void client_table_remove(ClientTable *table, Client *client)
{
    table->slots[client->index] = NULL;
    snapshot_sender_release(&client->snapshots);
    free(client->admin_handshake);
    free(client);
}

void client_table_flush(ClientTable *table, uint64_t now_ns)
{
    FOR_EACH_CLIENT (client, table) {
        if (client->outbox.bit_count > 0 && client->outbox_due_ns <= now_ns) {
            empty_outbox(client);
        }
    }
    for (int i = 0; i < table->transport_count; i++) {
        transport_flush(table->transports[i], now_ns);
    }
}
