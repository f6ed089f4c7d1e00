/* What is played next: the host's rotation, the players' vote, and changes at the host's word. The
 * slow part of a change is a job for the worker, and the round goes on until that is done. */
#pragma once

#include "server/match/loaded_map.h"
#include "server/match/map_vote.h"
#include "server/match/match_types.h"

typedef struct MapRotation MapRotation;

/* Called when another map has been put into play, but not for the first. */
typedef struct {
    void *context;
    void (*on_map_change)(void *context);
} MapListener;

/* Loads the first map and makes the world, which it owns. NULL if that map cannot be played. */
MapRotation *map_rotation_create(const MatchOptions *options, int seat_count, MapListener listener,
                                 Error *error);
void map_rotation_destroy(MapRotation *rotation);

World *map_rotation_world(const MapRotation *rotation);
LoadedMap *map_rotation_map(const MapRotation *rotation);
MapVote *map_rotation_vote(MapRotation *rotation);
uint64_t map_rotation_rounds_finished(const MapRotation *rotation);

/* After each step: opens the vote with the results, and starts the next round once they end. With
 * `may_wait` false that is done on the spot, so that a stepped match repeats exactly. */
void map_rotation_follow(MapRotation *rotation, bool may_wait);

/* Each starts one round, and fails any change that is still under way. See match.h. */
void map_rotation_play_map(MapRotation *rotation, const RoundSetup *setup, Completion completion);
void map_rotation_play_mode(MapRotation *rotation, ModeId mode, Completion completion);
void map_rotation_restart(MapRotation *rotation, Completion completion);
void map_rotation_play_next(MapRotation *rotation, Completion completion);

/* The first of them is played next. */
void map_rotation_replace(MapRotation *rotation, const RoundSetup *setups, int count);

/* In the order in which they will be played. Returns how many. */
int map_rotation_upcoming(const MapRotation *rotation, RoundSetup setups[MATCH_ROTATION_MAX]);

void map_rotation_set_voting(MapRotation *rotation, bool allow_votes, bool has_host);

/* Fails the change that is under way, if any, for this reason. */
void map_rotation_cancel(MapRotation *rotation, const char *reason);
