#include "shared/sim/core/squad.h"

#include "shared/ai/steering.h"
#include "shared/sim/core/bodies.h"

#define PURSUIT_LEAD_S 1.5F
#define IN_PLACE_M 0.3F
/* Further than this from its place, a follower finds a path instead of steering. */
#define STRAGGLING_M 2.5F

void squad_enlist(Entity *creature, const Entity *leader, int member)
{
    creature->flags |= ENTITY_IN_SQUAD | (creature == leader ? ENTITY_LEADER : 0);
    creature->mind.leader = leader->id;
    creature->mind.rank = max_int(member - 1, 0);
}

void squad_muster(World *world, int origin)
{
    Entity *members[MAP_SQUAD_SIZE];
    int count = 0;
    int lead = 0;
    FOR_EACH_WITH (TRAIT_CREATURE, creature, world) {
        if (creature->origin == origin && count < MAP_SQUAD_SIZE) {
            lead = creature->flags & ENTITY_LEADER ? count : lead;
            members[count++] = creature;
        }
    }
    for (int i = 0, rank = 0; i < count; i++) {
        members[i]->flags |= ENTITY_IN_SQUAD | (i == lead ? ENTITY_LEADER : 0);
        members[i]->mind.leader = members[lead]->id;
        members[i]->mind.rank = i == lead ? 0 : rank++;
    }
}

/* In a passage the wedge folds in, as far as the walls make it. */
static Vec2 place_in_formation(const World *world, const Entity *creature, const Entity *leader)
{
    const Vec2 slot = steering_formation_slot(leader->position, leader->facing_deg,
                                              creature->mind.rank, world->tuning.squad_spacing);
    return terrain_slide(world->terrain, entity_circle(leader), vec2_sub(slot, leader->position));
}

static bool keep_formation(World *world, Entity *creature, CreatureStats stats,
                           const Entity *leader)
{
    /* So that it can take over the route where the leader falls. */
    creature->mind.route_leg = leader->mind.route_leg;
    const Vec2 place = place_in_formation(world, creature, leader);
    if (!vec2_within(creature->position, place, STRAGGLING_M) ||
        !terrain_can_walk(world->terrain, entity_circle(creature), place)) {
        creature_go(world, creature, stats, (Destination){place, IN_PLACE_M, PACE_RUN});
        return false;
    }
    /* It sidesteps into place, so that the squad's cones keep pointing one way. */
    const float speed = creature_speed(creature, stats, PACE_RUN);
    const Vec2 desired =
        steering_formation(creature->position, (Mover){place, leader->velocity}, speed * 0.7F);
    bodies_slide(world, creature, vec2_scale(desired, TICK_S));
    creature_turn(creature, stats, leader->facing_deg);
    return true;
}

/* Where the quarry will be by the time the creature gets there, if it runs on as it was last seen.
 */
static Vec2 predicted_place(const World *world, const Entity *creature, float speed)
{
    const Mover quarry = {creature->mind.awareness.focus, creature->mind.awareness.seen_velocity};
    return terrain_slide(world->terrain, (Circle){quarry.position, PLAYER_RADIUS_M},
                         steering_pursuit_lead(creature->position, quarry, speed, PURSUIT_LEAD_S));
}

bool squad_follow_intent(World *world, Entity *creature, CreatureStats stats, Intent intent)
{
    const Entity *leader = entity_find(world, creature->mind.leader);
    if (leader == NULL) {
        return false;
    }
    if (intent == INTENT_PURSUE && creature->mind.awareness.state == AWARENESS_CHASE) {
        const Vec2 ahead =
            predicted_place(world, creature, creature_speed(creature, stats, PACE_RUN));
        creature_go(world, creature, stats, (Destination){ahead, 1, PACE_RUN});
        return true;
    }
    if (leader != creature && (intent == INTENT_ROUTINE || intent == INTENT_GO_HOME)) {
        creature->mind.stimuli.arrived = keep_formation(world, creature, stats, leader);
        return true;
    }
    return false;
}
