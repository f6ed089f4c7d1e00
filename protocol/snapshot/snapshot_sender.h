/* The server's end of one client's stream of snapshots. */
#pragma once

#include "protocol/snapshot/redaction.h"
#include "protocol/snapshot/snapshot_plan.h"

/* All zero is a client who holds nothing. Pass its acknowledgements to the baselines. */
typedef struct {
    BaselineHistory baselines;
    Backlog backlog;
    Redactor redactor;
} SnapshotSender;

/* What the client may know of the history's present tick. */
typedef struct {
    const ChosenEntity *entities;
    int entity_count;
    OwnState own;
    const Event *events;
    int event_count;
    int input_slack;
} SnapshotContent;

typedef struct {
    bool full;
    int deferred;
    int longest_wait_ticks;
    int dropped_events;
} SnapshotReport;

void snapshot_sender_release(SnapshotSender *sender);

/* Call these two in turn, at most once for each tick. */

/* The entities of those ascending slots, within the limit and redacted. `entities` has room for the
 * slots or for SNAPSHOT_ENTITIES_MAX. Returns how many. It adds to the history. */
int snapshot_choose(SnapshotSender *sender, SentEntityCache *history, const uint16_t *slots,
                    int slot_count, const OwnState *own, ChosenEntity *entities);

/* It always fits the writer, which has SNAPSHOT_BYTES_MIN or more. It only reads the history, and
 * its bits are the same whichever DeltaCache it is given. */
SnapshotReport snapshot_send(SnapshotSender *sender, DeltaCache *deltas,
                             const SnapshotContent *content, BitWriter *writer);
