/* A copy of a match, built from messages and frames, that gives a View of any recent moment. A live
 * session and a replay each feed one. */
#pragma once

#include "protocol/messages/message.h"
#include "protocol/session/jitter_buffer.h"
#include "protocol/session/map_cache.h"
#include "protocol/snapshot/frame.h"
#include "shared/game/client_terrain.h"

typedef struct Replica Replica;

Replica *replica_create(void);
void replica_destroy(Replica *replica);

/* Takes the map over, and forgets all frames. */
void replica_set_map(Replica *replica, SharedMap *map);

/* Empties the roster and gives it this many seats. A standing beyond them adds more. */
void replica_reset_roster(Replica *replica, int seat_count);

/* Forgets frames and waiting events, as before a seek. */
void replica_forget_frames(Replica *replica);

/* Takes in a TUNING, ROUND, PLAYER_INFO, ROUTE or EVENT. False for any other kind. */
bool replica_apply(Replica *replica, const Message *message);

/* It appears in the first View at or after its tick. */
void replica_add_event(Replica *replica, const Event *event);

/* Copies it. One that is not newer than the last is ignored. `partial` says that entities may be
 * missing only because they did not fit. Up to half a second is kept. */
void replica_add_frame(Replica *replica, const Frame *frame, bool partial);

/* NULL without a map and a frame. The view is a spectator's: the caller may set `seat` and `own`.
 * To go back in time, forget the frames and add them again. Valid until the replica next changes.
 * `quality` may be NULL. */
View *replica_view(Replica *replica, Moment moment, SampleQuality *quality);

const Tuning *replica_tuning(const Replica *replica);

/* As of the last view. NULL without a map. */
ClientTerrain *replica_terrain(const Replica *replica);
