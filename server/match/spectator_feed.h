/* What spectators are shown. They see everything, so in a mode with rivals they see it late, lest a
 * player open a second window. The past is restamped with the present tick, so that their clocks
 * never jump. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "server/match/loaded_map.h"
#include "server/match/state_sync.h"

typedef struct SpectatorFeed SpectatorFeed;

typedef struct {
    const World *world;
    LoadedMap *map;
    PublicState state;
} LiveMatch;

typedef struct {
    LoadedMap *map;
    PublicState state;
    const Frame *frame; /* Empty while there is nothing old enough to show. */
    const Event *events;
    int event_count;
} SpectatorView;

SpectatorFeed *spectator_feed_create(int seat_count, int delay_ticks);
void spectator_feed_destroy(SpectatorFeed *feed);

/* After each step, for as long as anyone watches. */
void spectator_feed_advance(SpectatorFeed *feed, const LiveMatch *live);

/* Forgets the past, which may then have a gap. */
void spectator_feed_clear(SpectatorFeed *feed);

/* Valid until the next call, or the next change to the world. */
SpectatorView spectator_feed_view(SpectatorFeed *feed, const LiveMatch *live);
