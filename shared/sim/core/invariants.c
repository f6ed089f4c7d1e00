/* What must be true of the world after every tick. */
#include <stdio.h>

#include "shared/sim/core/world_state.h"
#include "shared/sim/inspect.h"

#define WALL_TOLERANCE_M 0.01F

static bool is_finite(Vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool is_in_wall(const World *world, const Entity *entity, Vec3 position)
{
    /* A bolt is a point that ends where it touches, and flies over low walls. */
    const bool solid = kind_has(entity->kind, TRAIT_WALKS | TRAIT_FLIES);
    if (!solid || entity->kind == KIND_BOLT) {
        return false;
    }
    const float height_m = (float)position.z + WALL_TOLERANCE_M;
    return terrain_depth(world->terrain, entity_circle(entity), height_m) > WALL_TOLERANCE_M;
}

/* The name of the first invariant that the entity breaks, or NULL. */
static const char *broken_by(const World *world, const Entity *entity, const EntityReport *report)
{
    if (!is_finite(report->position) || !is_finite(report->velocity) ||
        !isfinite(report->facing_deg)) {
        return "not_a_number";
    }
    const Vec3 at = report->position;
    const TileGrid *tiles = &world->map->tiles;
    if (at.x < 0 || at.y < 0 || at.x > tiles->width || at.y > tiles->height ||
        at.z < -WALL_TOLERANCE_M) {
        return "outside_map";
    }
    if (is_in_wall(world, entity, at)) {
        return "body_in_wall";
    }
    if (entity->health < 0 || entity->health > entity->full_health) {
        return "health_out_of_range";
    }
    if (entity->kind == KIND_PLAYER && world->players[entity->maker.seat].body != entity->id) {
        return "body_without_player";
    }
    return NULL;
}

int world_check(const World *world, Violation *violations, int capacity)
{
    int count = 0;
    FOR_EACH_WITH (TRAIT_SENT, entity, world) {
        EntityReport report;
        if (count == capacity || !world_report(world, entity_id_slot(entity->id), &report)) {
            continue;
        }
        const char *invariant = broken_by(world, entity, &report);
        if (invariant != NULL) {
            Violation *violation = &violations[count++];
            *violation = (Violation){.invariant = invariant, .tick = world->tick};
            (void)snprintf(violation->detail, sizeof violation->detail,
                           "%s %u at (%.3f, %.3f, %.3f)", kind_name(entity->kind), entity->id,
                           report.position.x, report.position.y, report.position.z);
        }
    }
    if (count < capacity && world->events.vital_lost > 0) {
        violations[count++] =
            (Violation){"vital_event_lost", world->tick, "a tick had more events than fit"};
    }
    return count;
}
