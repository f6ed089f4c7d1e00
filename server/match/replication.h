/* All that admitted clients are sent of the match: the map, the public state, events and snapshots.
 * Players get theirs through the fog, and spectators through their feed. */
#pragma once

#include "server/match/map_rotation.h"
#include "server/match/player_list.h"
#include "shared/sim/fog.h"

typedef struct Replication Replication;

/* All are borrowed. */
typedef struct {
    ClientTable *clients;
    const PlayerList *players;
    MapRotation *rotation;
    MatchCounters *counters;
    const bool *paused;
    const uint64_t *now_ns;
    int spectator_delay_ticks;
    Workers *workers;
} ReplicationOptions;

Replication *replication_create(const ReplicationOptions *options);
void replication_destroy(Replication *replication);

/* As of the last step. */
Fog *replication_fog(const Replication *replication);

/* Briefs a client who has just been given a seat or a place to watch, and offers it the map. A
 * player has no body from an offer until they are ready. */
void replication_add_client(Replication *replication, Client *client);

/* Every player starts again on the new map. */
void replication_note_map_change(Replication *replication);

/* One that is ready for an earlier map is ignored. */
void replication_note_ready(Replication *replication, Client *client, int map_serial);

/* After a step: its events, and a snapshot for everyone. */
void replication_send_tick(Replication *replication);

/* With no step: what has changed, and in a pause one reliable snapshot for whoever has none. */
void replication_send_between_ticks(Replication *replication);
