/* One connection, from its first datagram to its last. */
#pragma once

#include "protocol/message.h"
#include "protocol/snapshot/snapshot_sender.h"
#include "protocol/transport/transport.h"
#include "server/match/allowance.h"
#include "server/match/input_queue.h"
#include "server/match/match.h"

typedef enum {
    CLIENT_GREETING, /* It owes us a hello. */
    CLIENT_PROVING,  /* It owes us the answer to a challenge. */
    CLIENT_CLAIMING, /* Its token names a seat whose connection may yet be alive. */
    CLIENT_LOADING,  /* Admitted, and getting the map. */
    CLIENT_PLAYING,
} ClientPhase;

enum { VOTE_NONE = -1, DUE_NOW = 0 };

typedef struct {
    PeerId peer;
    Address address;
    ClientPhase phase;
    uint64_t phase_since_ns;
    uint64_t heard_ns;
    Hello hello;
    Challenge challenge;
    char name[NAME_BYTES]; /* Unique, once admitted. */
    int seat;              /* SEAT_NONE until admitted, and for a spectator. */
    int vote;

    size_t map_bytes_sent;
    InputQueue inputs;
    SnapshotSender snapshots;
    bool has_newest_frame;
    int ticks_without_base;
    float fog_margin_m;

    Allowance input_packets;
    Allowance messages;
    Allowance remarks;
    Allowance gestures;

    /* A tick's reliable messages leave as one packet. */
    size_t unread_bytes;    /* As of the last one. */
    uint64_t outbox_due_ns; /* That of the most urgent. */
    BitWriter outbox;
    uint8_t outbox_bytes[MESSAGE_BYTES_MAX];
} Client;

Client *client_create(PeerId peer, Address address, uint64_t now_ns);
void client_destroy(Client *client);

static inline bool client_is_admitted(const Client *client)
{
    return client->phase >= CLIENT_LOADING;
}

void client_enter(Client *client, ClientPhase phase, uint64_t now_ns);

void client_send(Client *client, Transport *transport, const Message *message);

/* It may wait for company until `due_ns`. Messages keep their order. */
void client_send_by(Client *client, Transport *transport, const Message *message, uint64_t due_ns);

/* `written` holds whole messages. */
void client_send_written(Client *client, Transport *transport, const BitWriter *written,
                         uint64_t due_ns);

/* Sends all that waits, if any of it is due. */
void client_flush(Client *client, Transport *transport, uint64_t now_ns);
