#include "shared/sim/creatures/journey.h"

#include "shared/ai/steering.h"
#include "shared/sim/core/bodies.h"

enum { REPLAN_TICKS = 15, JAM_TICKS = 40, SQUEEZE_TICKS = 50 };

/* A goal that has moved this far needs a new path. */
#define GOAL_DRIFT_M 0.5F
/* It is blocked while it makes less than this share of the speed that it tries for. */
#define JAM_SHARE 0.25F
#define WAYPOINT_REACH_M 0.25F

float journey_speed(const Entity *creature, CreatureStats stats, Pace pace)
{
    const float top = creature->mind.top_speed >= 0 ? creature->mind.top_speed : stats.run_speed;
    return pace == PACE_RUN ? top : minf(stats.walk_speed, top);
}

void journey_turn(Entity *creature, CreatureStats stats, float heading_deg)
{
    creature->facing_deg =
        angle_turn_toward(creature->facing_deg, heading_deg, stats.turn_rate_deg_s / TICK_HZ);
}

void journey_face(Entity *creature, CreatureStats stats, Vec2 place)
{
    if (!vec2_equal(place, creature->position)) {
        journey_turn(creature, stats, vec2_angle(vec2_sub(place, creature->position)));
    }
}

/* It goes only the way that it faces. Returns the velocity that it tried for. */
static Vec2 steer(World *world, Entity *creature, CreatureStats stats, Vec2 desired)
{
    const Vec2 velocity =
        steering_limit_turn(&creature->facing_deg, desired, stats.turn_rate_deg_s / TICK_HZ);
    bodies_slide(world, creature, vec2_scale(velocity, TICK_S));
    return velocity;
}

static void plan(World *world, Entity *creature, Vec2 goal)
{
    Journey *journey = &creature->mind.journey;
    const Circle body = entity_circle(creature);
    PathResult result = PATH_FOUND;
    if (terrain_can_walk(world->terrain, body, goal)) {
        journey->path = (Path){.points = {goal}, .count = 1};
    } else {
        const PathRequest request = {.body = body, .goal = goal};
        result = pathfinder_find(world->pathfinder, world->terrain, request, &journey->path);
    }
    if (result != PATH_DEFERRED) {
        journey->goal = goal;
        journey->dead_end = result != PATH_PARTIAL;
        journey->plan_wait_ticks = REPLAN_TICKS;
    }
}

/* Two bodies can block a doorway for ever. One that gets nowhere slips through, and plans anew. */
static void watch_for_jam(Entity *creature, Vec2 attempted)
{
    Journey *journey = &creature->mind.journey;
    const bool blocked =
        vec2_dot(creature->velocity, attempted) < JAM_SHARE * vec2_length_squared(attempted);
    journey->jam_ticks = max_int(journey->jam_ticks + (blocked ? 1 : -1), 0);
    if (journey->jam_ticks >= JAM_TICKS) {
        creature->squeeze_ticks = SQUEEZE_TICKS;
        *journey = (Journey){0};
    }
}

bool journey_go(World *world, Entity *creature, CreatureStats stats, Trip trip)
{
    const float speed = journey_speed(creature, stats, trip.pace);
    const bool is_near = vec2_within(creature->position, trip.goal, trip.near_m) &&
                         !terrain_ray(world->terrain, creature->position, trip.goal, RAY_SIGHT).hit;
    if (is_near || speed == 0) {
        if (!vec2_within(creature->position, trip.goal, WAYPOINT_REACH_M)) {
            journey_face(creature, stats, trip.goal);
        }
        return true;
    }
    Journey *journey = &creature->mind.journey;
    journey->plan_wait_ticks -= journey->plan_wait_ticks > 0;
    path_advance(&journey->path, creature->position, WAYPOINT_REACH_M);
    const bool same_goal = vec2_within(journey->goal, trip.goal, GOAL_DRIFT_M);
    const bool finished = path_is_finished(&journey->path);
    if (same_goal && finished && journey->dead_end) {
        /* Once only: by the next call it may have been pushed, or the way may have opened. */
        journey->dead_end = false;
        return true;
    }
    if (finished ? !same_goal || journey->plan_wait_ticks == 0
                 : !same_goal && journey->plan_wait_ticks == 0) {
        plan(world, creature, trip.goal);
    }
    const Vec2 desired = steering_follow_path(&journey->path, creature->position, speed, TICK_S);
    watch_for_jam(creature, steer(world, creature, stats, desired));
    return false;
}
