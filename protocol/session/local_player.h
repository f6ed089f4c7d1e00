/* The client's own player, ahead of the server: one input for each tick, its prediction, the
 * reconciliation with each snapshot, and the clocks that time all of it. */
#pragma once

#include "protocol/messages/input_packet.h"
#include "protocol/session/clocks.h"
#include "protocol/session/replica.h"
#include "protocol/session/session_types.h"
#include "protocol/snapshot/snapshot_receiver.h"

typedef struct LocalPlayer LocalPlayer;

/* The replica and the status are borrowed. */
LocalPlayer *local_player_create(Replica *replica, const SessionStatus *status);
void local_player_destroy(LocalPlayer *player);

/* A new map is loaded, and all that was known of the last one is void. */
void local_player_reset(LocalPlayer *player);

/* False before this map's first snapshot. */
bool local_player_newest_snapshot(const LocalPlayer *player, Tick *tick);

/* True, with how far off it was, if the snapshot answers a prediction. */
bool local_player_take_snapshot(LocalPlayer *player, const Snapshot *snapshot, float *error_m);

/* Once for each update, after its snapshots. True if there is news for the server. */
bool local_player_update(LocalPlayer *player, uint64_t now_ns, Input input, int round_trip_ms);

/* Adds the newest run of inputs that the server has not acknowledged. */
void local_player_gather_inputs(const LocalPlayer *player, InputPacket *packet);

/* Everyone else as they were a moment ago, and our own player as they will be. NULL as for
 * replica_view. */
const View *local_player_view(LocalPlayer *player, uint64_t now_ns, SampleQuality *quality);

const Clocks *local_player_clocks(const LocalPlayer *player);
