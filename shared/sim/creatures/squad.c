#include "shared/sim/creatures/squad.h"

#include "shared/ai/steering.h"
#include "shared/sim/core/bodies.h"
#include "shared/sim/creatures/journey.h"

#define FORESIGHT_S 1.5F
#define IN_PLACE_M 0.3F
/* Further than this from its place, a follower finds a path instead of steering. */
#define STRAGGLING_M 2.5F

void squad_muster(World *world, int origin)
{
    Entity *members[MAP_SQUAD_SIZE];
    int count = 0;
    int lead = 0;
    FOR_EACH_WITH (TRAIT_CREATURE, guard, world) {
        if (guard->origin == origin && count < MAP_SQUAD_SIZE) {
            lead = guard->flags & ENTITY_LEADER ? count : lead;
            members[count++] = guard;
        }
    }
    for (int i = 0, rank = 0; i < count; i++) {
        members[i]->flags |= ENTITY_IN_SQUAD | (i == lead ? ENTITY_LEADER : 0);
        members[i]->mind.leader = members[lead]->id;
        members[i]->mind.rank = i == lead ? 0 : rank++;
    }
}

/* In a passage the wedge folds in, as far as the walls make it. */
static Vec2 place_in_formation(const World *world, const Entity *guard, const Entity *leader)
{
    const Vec2 slot = steering_formation_slot(leader->position, leader->facing_deg,
                                              guard->mind.rank, world->tuning.squad_spacing);
    return terrain_slide(world->terrain, entity_circle(leader), vec2_sub(slot, leader->position));
}

static bool keep_formation(World *world, Entity *guard, CreatureStats stats, const Entity *leader)
{
    /* So that it can take over the route where the leader falls. */
    guard->mind.route_leg = leader->mind.route_leg;
    const Vec2 place = place_in_formation(world, guard, leader);
    if (!vec2_within(guard->position, place, STRAGGLING_M) ||
        !terrain_can_walk(world->terrain, entity_circle(guard), place)) {
        journey_go(world, guard, stats, (Trip){place, IN_PLACE_M, PACE_RUN});
        return false;
    }
    /* It sidesteps into place, so that the squad's cones keep pointing one way. */
    const float speed = journey_speed(guard, stats, PACE_RUN);
    const Vec2 desired =
        steering_formation(guard->position, (Mover){place, leader->velocity}, speed * 0.7F);
    bodies_slide(world, guard, vec2_scale(desired, TICK_S));
    journey_turn(guard, stats, leader->facing_deg);
    return true;
}

/* Where the quarry will be by the time the guard gets there, if it runs on as it was last seen. */
static Vec2 predicted_place(const World *world, const Entity *guard, float speed)
{
    const Mover quarry = {guard->mind.awareness.focus, guard->mind.awareness.seen_velocity};
    return terrain_slide(world->terrain, (Circle){quarry.position, PLAYER_RADIUS_M},
                         steering_pursuit_lead(guard->position, quarry, speed, FORESIGHT_S));
}

bool squad_follow_intent(World *world, Entity *guard, CreatureStats stats, Intent intent)
{
    const Entity *leader = entity_find(world, guard->mind.leader);
    if (leader == NULL) {
        return false;
    }
    if (intent == INTENT_PURSUE && guard->mind.awareness.state == AWARENESS_CHASE) {
        const Vec2 ahead = predicted_place(world, guard, journey_speed(guard, stats, PACE_RUN));
        journey_go(world, guard, stats, (Trip){ahead, 1, PACE_RUN});
        return true;
    }
    if (leader != guard && (intent == INTENT_ROUTINE || intent == INTENT_GO_HOME)) {
        guard->mind.stimuli.arrived = keep_formation(world, guard, stats, leader);
        return true;
    }
    return false;
}
