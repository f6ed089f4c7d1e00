/* Makes each client's events and snapshot. Workers ask the fog, and later encode and seal. Between
 * the two, one thread does all that clients share, in their order, so the bytes are the same
 * however many workers there are. */
#pragma once

#include "server/match/client.h"
#include "server/match/news_pace.h"
#include "server/match/spectator_feed.h"
#include "shared/base/workers.h"

typedef struct SnapshotPipeline SnapshotPipeline;

/* All are borrowed, and `workers` may be NULL. */
SnapshotPipeline *snapshot_pipeline_create(const World *world, Fog *fog, MatchCounters *counters,
                                           Workers *workers);
void snapshot_pipeline_destroy(SnapshotPipeline *pipeline);

/* Each takes in what that audience is to be shown now. The first updates the fog. */
void snapshot_pipeline_begin_players(SnapshotPipeline *pipeline);
void snapshot_pipeline_begin_spectators(SnapshotPipeline *pipeline, const SpectatorView *view);

void snapshot_pipeline_send_tick(SnapshotPipeline *pipeline, const ClientTable *clients,
                                 NewsPace pace);

/* A reliable snapshot with no events, for a pause. */
void snapshot_pipeline_send_still(SnapshotPipeline *pipeline, Client *client);
