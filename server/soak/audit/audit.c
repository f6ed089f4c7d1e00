#include "server/soak/audit/audit.h"

#include <stdlib.h>
#include <string.h>

#include "server/soak/audit/census.h"
#include "server/soak/audit/score_book.h"
#include "server/soak/audit/secrecy.h"
#include "server/soak/audit/vision_check.h"
#include "shared/base/memory.h"
#include "shared/math/vec3.h"
#include "shared/sim/fog.h"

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
    Vec3 forces[FRAMES_KEPT]; /* The wind and gravity of each. */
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

static bool is_same_flight(const EntityState *a, const EntityState *b, Tick tick, Vec3 forces)
{
    /* A velocity that is rounded to the mm/s strays 7 mm in the 10 s that a launch may last. */
    const float slack = 0.01F;
    const EntityView one = entity_view_from_state(a, tick, 0, (float)forces.z, vec3_flat(forces));
    const EntityView other = entity_view_from_state(b, tick, 0, (float)forces.z, vec3_flat(forces));
    return vec2_within(one.position, other.position, slack) && fabsf(one.z - other.z) <= slack &&
           vec2_within(one.velocity, other.velocity, slack) && fabsf(one.vz - other.vz) <= slack;
}

/* Equal, but that a name may be blank, and the same flight may be given from a later tick. */
static bool is_true_to(const Audit *audit, EntityState held, EntityState truth, Tick tick)
{
    const EntityField naming = fog_naming_field((EntityKind)truth.kind);
    if (naming != FIELD_COUNT && held.fields[naming] == 0) {
        truth.fields[naming] = 0;
    }
    const bool is_relaunched =
        kind_flies((EntityKind)truth.kind) &&
        (uint16_t)(tick - (Tick)held.launch_tick) < (uint16_t)(tick - (Tick)truth.launch_tick);
    if (is_relaunched && is_same_flight(&held, &truth, tick, audit->forces[tick % FRAMES_KEPT])) {
        static const EntityField LAUNCH[] = {FIELD_X,          FIELD_Y,         FIELD_Z,
                                             FIELD_LAUNCH_VX,  FIELD_LAUNCH_VY, FIELD_LAUNCH_VZ,
                                             FIELD_LAUNCH_TICK};
        for (int i = 0; i < COUNT_OF(LAUNCH); i++) {
            truth.fields[LAUNCH[i]] = held.fields[LAUNCH[i]];
        }
    }
    return memcmp(held.fields, truth.fields, sizeof held.fields) == 0;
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
        /* The plain comparison settles nearly all, at a small part of the cost. */
        if (index >= 0 && memcmp(frame_row(truth, index), frame_row(snapshot, i),
                                 FIELD_COUNT * sizeof(int32_t)) == 0) {
            continue;
        }
        if (index < 0 ||
            !is_true_to(audit, frame_state(snapshot, i), frame_state(truth, index), truth->tick)) {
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
    audit->forces[frame->tick % FRAMES_KEPT] =
        vec3_lift(world_round(world)->wind, world_tuning(world)->world_gravity);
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
