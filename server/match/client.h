/* The server's end of each connection, from its first datagram to its last, on any transport. */
#pragma once

#include "protocol/messages/message.h"
#include "protocol/secure/handshake.h"
#include "protocol/snapshot/snapshot_sender.h"
#include "protocol/transport/transport.h"
#include "server/match/input_queue.h"
#include "server/match/match_types.h"
#include "shared/base/rate_limiter.h"
#include "shared/sim/fog.h"

typedef enum {
    CLIENT_PARTING,  /* Out of the match, and kept only until the host's reason has reached it. */
    CLIENT_GREETING, /* It owes us a hello. */
    CLIENT_CLAIMING, /* It waits its turn, or for the last holder of its token to fall quiet. */
    CLIENT_LOADING,  /* Admitted, and getting the map. */
    CLIENT_PLAYING,
} ClientPhase;

enum { DUE_NOW = 0 };

typedef struct {
    int index; /* In its table. */
    Transport *transport;
    PeerId peer;
    Address address;
    ClientPhase phase;
    uint64_t phase_since_ns;
    uint64_t heard_ns;
    Hello hello;

    /* Once admitted. */
    char name[NAME_BYTES];
    uint64_t name_skeleton;
    int seat; /* SEAT_NONE for a spectator. */
    bool has_played;
    int id;
    bool muted;
    bool has_farewell;
    Refusal parting_reason;

    Handshake *admin_handshake; /* From the start of a login until a refusal. */
    uint64_t admin_id;          /* Zero unless logged in. */
    RateLimiter admin_commands;

    size_t map_bytes_sent;
    InputQueue inputs;
    SnapshotSender snapshots;
    bool has_still; /* The newest tick, reliably. Its snapshot may have been lost. */
    int ticks_without_base;
    float fog_margin_m;

    RateLimiter input_packets;
    RateLimiter messages;
    RateLimiter chat_lines;
    RateLimiter requests;

    /* A tick's reliable messages leave as one packet. */
    size_t unread_bytes;    /* As of the last one. */
    uint64_t outbox_due_ns; /* That of the most urgent. */
    BitWriter outbox;
    uint8_t outbox_bytes[MESSAGE_BYTES_MAX];
} Client;

static inline bool client_is_admitted(const Client *client)
{
    return client->phase >= CLIENT_LOADING;
}

static inline bool client_is_spectator(const Client *client)
{
    return client_is_admitted(client) && client->seat == SEAT_NONE;
}

void client_enter(Client *client, ClientPhase phase, uint64_t now_ns);
PeerInfo client_link(const Client *client);

void client_send(Client *client, const Message *message);

/* `written` holds whole messages, which may wait for company until `due_ns`. All keep their order.
 */
void client_send_written(Client *client, const BitWriter *written, uint64_t due_ns);

/* All zero is a table with no transports. */
typedef struct {
    Transport *transports[MATCH_TRANSPORTS_MAX]; /* Its own. */
    int first_index[MATCH_TRANSPORTS_MAX];
    int transport_count;
    int polled;       /* How many have no event left. */
    int first_polled; /* It goes round, so that a flood on one cannot take every handshake. */
    Client **slots;
    int slot_count;
    int end; /* Above every slot that has ever been used. */
} ClientTable;

void client_table_add_transport(ClientTable *table, Transport *transport);
void client_table_release(ClientTable *table);

/* The next event of any transport, and its client, which is new if the peer has just connected.
 * NULL when no event is left. */
Client *client_table_poll(ClientTable *table, uint64_t now_ns, TransportEvent *event);

/* Frees the client. Its transport is not told. */
void client_table_remove(ClientTable *table, Client *client);

/* Sends the messages that are due, and all that the transports hold. */
void client_table_flush(ClientTable *table, uint64_t now_ns);

/* The first client from `*index` on, or NULL. */
static inline Client *client_table_next(const ClientTable *table, int *index)
{
    while (*index < table->end) {
        Client *client = table->slots[(*index)++];
        if (client != NULL) {
            return client;
        }
    }
    return NULL;
}

/* The body may remove any client. */
#define FOR_EACH_CLIENT(name, table)                           \
    for (int next_index = 0; next_index >= 0; next_index = -1) \
        for (Client * (name); ((name) = client_table_next(table, &next_index)) != NULL;)
