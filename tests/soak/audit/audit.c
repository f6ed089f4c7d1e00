#include "tests/soak/audit/audit.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/memory.h"
#include "tests/soak/audit/census.h"
#include "tests/soak/audit/score_book.h"
#include "tests/soak/audit/secrecy.h"
#include "tests/soak/audit/vision_check.h"

enum {
    FRAMES_KEPT = 64,
    QUEUED_BYTES_MAX = 1 << 20,
    /* The search for a line of sight can miss one that is a sliver wide, but not for this long. */
    LEAK_SNAPSHOTS = 6,
};

struct Audit {
    const Transport *transport;
    Findings *findings;
    const World *world;
    Tick map_tick; /* Frames up to this one were of another map. */
    Frame frames[FRAMES_KEPT];
    int leaking_snapshots[SEATS_MAX];
    ScoreBook score_book;
    Census *census;
};

static const Frame *frame_at(const Audit *audit, Tick tick)
{
    const Frame *frame = &audit->frames[tick % FRAMES_KEPT];
    return frame->tick == tick && tick > audit->map_tick ? frame : NULL;
}

static void check_queues(const Audit *audit, Tick tick)
{
    for (PeerId peer = 0; peer < transport_peer_limit(audit->transport); peer++) {
        PeerInfo info = transport_peer(audit->transport, peer);
        if (info.queued_reliable_bytes > QUEUED_BYTES_MAX) {
            findings_add(audit->findings, "queue_unbounded", tick, "%zu bytes wait for %s",
                         info.queued_reliable_bytes, address_text(info.address).text);
        }
    }
}

/* Field by field, so that this holds even if the snapshot's checksum is at fault too. */
static void check_fields(const Audit *audit, int seat, const Frame *snapshot)
{
    for (int i = 0, cursor = 0; i < snapshot->count; i++) {
        const FrameEntry *entry = &snapshot->entries[i];
        const Frame *truth = frame_at(audit, snapshot->tick - entry->age);
        if (!truth) {
            continue;
        }
        int index = entry->age == 0 ? frame_find_from(truth, &cursor, entry->id)
                                    : frame_find(truth, entry->id);
        if (index < 0 || memcmp(frame_row(truth, index), frame_row(snapshot, i),
                                FIELD_COUNT * sizeof(int32_t)) != 0) {
            findings_add(audit->findings, "snapshot_mismatch", snapshot->tick,
                         "seat %d holds entity %u as the server never had it", seat, entry->id);
            return;
        }
    }
}

static void check_secrecy(Audit *audit, int seat, const Frame *snapshot)
{
    const Frame *truth = frame_at(audit, snapshot->tick);
    if (!truth) {
        return;
    }
    Team team = world_standings(audit->world)[seat].team;
    int rival = secrecy_find_leak(audit->world, truth, snapshot, seat, team);
    int *leaking = &audit->leaking_snapshots[seat];
    *leaking = rival != SEAT_NONE ? *leaking + 1 : 0;
    if (*leaking == LEAK_SNAPSHOTS) {
        findings_add(audit->findings, "hidden_rival_sent", snapshot->tick,
                     "seat %d is told where seat %d is, and cannot see them", seat, rival);
    }
}

Audit *audit_create(const Transport *transport, Findings *findings)
{
    Audit *audit = NEW(Audit);
    audit->transport = transport;
    audit->findings = findings;
    return audit;
}

void audit_destroy(Audit *audit)
{
    for (int i = 0; i < FRAMES_KEPT; i++) {
        frame_release(&audit->frames[i]);
    }
    free(audit->census);
    free(audit);
}

void audit_on_map(Audit *audit, const World *world)
{
    audit->world = world;
    audit->map_tick = world_tick(world);
    free(audit->census);
    audit->census = NEW(Census);
}

void audit_on_tick(Audit *audit, const World *world, const Frame *frame)
{
    frame_copy(&audit->frames[frame->tick % FRAMES_KEPT], frame);
    score_book_check(&audit->score_book, world, audit->findings);
    vision_check(world, frame, audit->findings);
    if (frame->tick % TICK_HZ == 0) {
        census_check(audit->census, world, frame, audit->findings);
        check_queues(audit, frame->tick);
    }
}

void audit_on_snapshot(Audit *audit, int seat, const Frame *snapshot)
{
    check_fields(audit, seat, snapshot);
    /* Its last snapshots may arrive after it has given up the seat. */
    if (seat >= 0 && seat < world_seat_count(audit->world) &&
        world_standings(audit->world)[seat].taken) {
        check_secrecy(audit, seat, snapshot);
    }
}
