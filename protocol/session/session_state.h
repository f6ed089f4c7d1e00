/* The inside of a Session, for the files of this folder alone. */
#pragma once

#include "protocol/session/clocks.h"
#include "protocol/session/foresight.h"
#include "protocol/session/map_download.h"
#include "protocol/session/prediction.h"
#include "protocol/session/replica.h"
#include "protocol/session/session.h"
#include "protocol/snapshot/snapshot_receiver.h"

#define MILLISECOND_NS UINT64_C(1000000)

/* The connection, through all of its attempts. */
typedef struct {
    Transport *transport;
    Address server;
    PeerId peer;
    bool connected;
    bool challenged;
    bool admitted;
    bool was_admitted;
    bool has_played; /* On this connection, so that losing it earns a fresh minute of trying. */
    bool patient;
    uint64_t give_up_ns;     /* Of connecting, or reconnecting. */
    uint64_t progress_ns;    /* When a join last moved on. */
    int ready_round_trip_ms; /* From saying that we are ready to the first snapshot. */
    uint64_t heard_ns;
    uint64_t datagrams_heard;
} Link;

typedef struct {
    Hello hello;
    char *password;
    PasswordCache *shared_cache;
    PasswordCache own_cache;
} Credentials;

/* The server's last word on our own player. */
typedef struct {
    bool any; /* On this map. */
    bool fresh;
    Tick tick;
    OwnState own;
    EntityState body;
    Bystanders bystanders;
    Tick acknowledged_input;
} Confirmed;

/* What the player has asked for since the last tick. */
typedef struct {
    Input latest;
    unsigned pressed;
    Input at_throw;
} Controls;

typedef struct {
    ChatLine lines[SESSION_CHAT_LINES_KEPT];
    uint64_t added;
    uint64_t taken;
} ChatQueue;

/* Room for the lists of a view, with our own player put in. */
typedef struct {
    EntityView *entities;
    int sighting_capacity;
    Event *events;
    int event_capacity;
} Picture;

struct Session {
    uint64_t now_ns;
    SessionHooks hooks;
    SessionStatus status;
    SessionStats stats;
    Link link;
    Credentials credentials;
    MapDownload download;
    bool has_map; /* The one last offered. */

    SnapshotReceiver *snapshots;
    Replica *replica;
    Confirmed confirmed;
    Clocks clocks;

    Controls controls;
    Prediction prediction;
    Foresight foresight;
    uint64_t sent_ns;
    Picture picture;

    ChatQueue chat;
    Ballot ballot;
    int own_vote;
};

static inline Ground session_ground(const Session *session)
{
    return (Ground){replica_tuning(session->replica), replica_terrain(session->replica)};
}
