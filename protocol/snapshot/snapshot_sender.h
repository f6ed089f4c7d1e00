/* The server's end of one client's stream of snapshots. */
#pragma once

#include "protocol/snapshot/redaction.h"

/* All zero is a client who holds nothing. Pass its acknowledgements to the baselines. */
typedef struct {
    BaselineHistory baselines;
    Backlog backlog;
    Redactor redactor;
} SnapshotSender;

/* What the client may know of the history's present tick. */
typedef struct {
    const uint16_t *slots; /* Ascending. */
    int slot_count;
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

/* At most once for each tick. It always fits the writer, which has SNAPSHOT_BYTES_MIN or more. */
SnapshotReport snapshot_send(SnapshotSender *sender, SentEntityCache *history,
                             const SnapshotContent *content, BitWriter *writer);
