#include "server/soak/audit/vision_check.h"

#include <math.h>

#include "shared/sim/inspect.h"
#include "shared/vision/sight.h"

/* The cone is read at wire precision, so a target this near to its edge may go either way. */
#define EDGE_M 0.02
#define EDGE_DEG 0.2

enum { SEEN_MAX = 256 };

typedef enum {
    UNSEEN,
    SEEN,
    ON_THE_EDGE,
} Verdict;

static Vec2 ground_position(const EntityReport *report)
{
    return vec2((float)report->position.x, (float)report->position.y);
}

static Verdict judge(const World *world, const EntityReport *watcher, const EntityState *cone,
                     Vec2 target)
{
    Vec2 eye = ground_position(watcher);
    double distance_m = vec2_distance(eye, target);
    double bearing_deg = atan2((double)target.y - eye.y, (double)target.x - eye.x) * 180 / M_PI;
    double off_deg = fabs(remainder(bearing_deg - watcher->facing_deg, 360));
    double spare_deg = cone->fov_decideg >= 3600 ? INFINITY : cone->fov_decideg / 20.0 - off_deg;
    double spare_m = cone->range_cm / 100.0 - distance_m;
    const Terrain *terrain = world_terrain(world);
    if (distance_m < EDGE_M || fabs(spare_m) < EDGE_M || fabs(spare_deg) < EDGE_DEG) {
        return ON_THE_EDGE;
    }
    return spare_m > 0 && spare_deg > 0 && sight_is_clear(terrain, eye, target) &&
                   !sight_bush_hides(terrain, eye, target, world_tuning(world)->world_bush_reveal)
               ? SEEN
               : UNSEEN;
}

static bool contains(const EntityId *ids, int count, EntityId id)
{
    for (int i = 0; i < count; i++) {
        if (ids[i] == id) {
            return true;
        }
    }
    return false;
}

static void check_watcher(const World *world, const EntityState *cone, Findings *findings)
{
    EntityReport watcher;
    EntityId seen[SEEN_MAX];
    int seen_count = world_sees(world, entity_id_slot(cone->id), seen, SEEN_MAX);
    if (seen_count == SEEN_MAX || !world_report(world, entity_id_slot(cone->id), &watcher)) {
        return;
    }
    for (int seat = 0; seat < world_seat_count(world); seat++) {
        EntityId body = world_own_state(world, seat).body;
        EntityReport target;
        if (body == ENTITY_NONE || !world_report(world, entity_id_slot(body), &target)) {
            continue;
        }
        bool is_seen = contains(seen, seen_count, body);
        if (judge(world, &watcher, cone, ground_position(&target)) == (is_seen ? UNSEEN : SEEN)) {
            findings_add(findings, "vision_disagrees", world_tick(world),
                         "%s %u at %.3f, %.3f wrongly %s the player at %.3f, %.3f",
                         kind_name(watcher.kind), watcher.id, watcher.position.x,
                         watcher.position.y, is_seen ? "sees" : "misses", target.position.x,
                         target.position.y);
        }
    }
}

void vision_check(const World *world, const Frame *frame, Findings *findings)
{
    for (int i = 0; i < frame->count; i++) {
        int index = (int)((frame->tick + (Tick)i) % (Tick)frame->count);
        const int32_t *row = frame_row(frame, index);
        if (kind_is_creature((EntityKind)row[FIELD_KIND]) && row[FIELD_FOV] > 0) {
            EntityState cone = frame_state(frame, index);
            check_watcher(world, &cone, findings);
            return;
        }
    }
}
