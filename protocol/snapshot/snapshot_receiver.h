/* The client's end of its stream of snapshots. */
#pragma once

#include "protocol/snapshot/frame.h"
#include "protocol/snapshot/snapshot.h"

typedef struct SnapshotReceiver SnapshotReceiver;

typedef struct {
    const Frame *frame; /* Valid until the receiver is next used. */
    bool partial;
    int input_slack;
    OwnState own;
    Event events[SNAPSHOT_EVENTS_MAX];
    int event_count;
} Snapshot;

typedef enum {
    SNAPSHOT_ACCEPTED,
    SNAPSHOT_IGNORED,    /* No newer than the last, or with no base. */
    SNAPSHOT_MISMATCHED, /* Malformed, or not what the server meant. All that was held is gone. */
} SnapshotResult;

SnapshotReceiver *snapshot_receiver_create(void);
void snapshot_receiver_destroy(SnapshotReceiver *receiver);

/* Forgets what is held, and from now on ignores snapshots before this tick. */
void snapshot_receiver_restart(SnapshotReceiver *receiver, Tick first_tick);

SnapshotResult snapshot_receive(SnapshotReceiver *receiver, const uint8_t *data, size_t size,
                                Snapshot *snapshot);

/* The tick to acknowledge. False if nothing is held, with the first tick that would be news. */
bool snapshot_receiver_newest(const SnapshotReceiver *receiver, Tick *tick);
